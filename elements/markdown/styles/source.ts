import { css } from 'lit';

/** Code, diagrams, and other source that is shown as it is written. */
export const sourceStyles = css`
  code,
  .raw,
  .plain {
    font-family: var(--_font-code);
    font-size: var(--_small);
  }
  code {
    padding: 0.12em 0.35em;
    border-radius: 5px;
    background: var(--_inline-code);
  }
  .raw,
  .plain {
    white-space: pre-wrap;
  }
  .plain {
    margin: 0;
  }
  pre {
    position: relative;
    border: 1px solid var(--_border);
    border-radius: 10px;
    background: var(--_code);
    font: inherit;
    transition: color 1ms;
  }
  /* Code wraps, or a run of spaces could push the rest of a line out of sight. */
  pre code {
    display: block;
    padding: 10px 40px 10px 14px;
    border-radius: inherit;
    background: none;
    line-height: 1.6;
    white-space: pre-wrap;
    tab-size: 4;
  }
  .table:focus-visible,
  .diagram:focus-visible {
    outline-offset: -2px;
  }

  .aside {
    color: var(--_text-muted);
    font-size: var(--_small);
    font-weight: 400;
    font-style: normal;
  }
  :is(h1, h2, h3) .aside {
    font-size: max(0.9 * var(--_text-size), min(12px, var(--_text-size)));
  }
  .definition {
    white-space: pre-wrap;
  }
  .definition:has(+ .definition) {
    margin-bottom: 0;
  }
  .info {
    padding: 8px 40px 0 14px;
    white-space: normal;
  }
  .info + code {
    padding-top: 2px;
  }
  [data-diagram] > .info {
    min-height: 32px;
    box-sizing: border-box;
    padding-right: 140px;
  }
  sup {
    font-size: var(--_small);
    line-height: 0;
  }

  [data-chrome] {
    -webkit-user-select: none;
    user-select: none;
  }
  .copy,
  .diagram-toggle {
    position: absolute;
    top: 6px;
    min-height: 26px;
    border: 0;
    border-radius: 6px;
    background: var(--_code);
    color: var(--_text-muted);
  }
  .copy {
    right: 6px;
    width: 26px;
    padding: 0;
  }
  .copy::before {
    content: '';
    width: 9px;
    height: 9px;
    margin: -3px 0 0 -3px;
    border: 1.5px solid;
    border-radius: 3px;
    box-shadow:
      1.5px 1.5px 0 var(--_code),
      3px 3px 0;
  }
  .copy:not([data-state='copy'])::before {
    all: unset;
    content: '✓';
  }
  .copy[data-state='copyFailed']::before {
    content: '!';
  }
  .diagram-toggle {
    right: 36px;
    padding: 0 8px;
    font-size: 12px;
  }
  .diagram {
    overflow-x: auto;
    padding: 4px 14px 14px;
    white-space: normal;
    contain: paint;
  }
  [data-diagram='drawn'] > code {
    padding-top: 10px;
    border-top: 1px solid var(--_border);
    border-radius: 0;
  }
  [data-diagram='drawn']:not(.partly-drawn) > code,
  [data-diagram='drawn'] .line:not(.undrawn),
  [data-diagram='source'] > .diagram {
    display: none;
  }
  .notice {
    display: block;
    margin: 0 0 0.5em;
    font-family: var(--_font);
    white-space: normal;
  }
  pre > .notice {
    margin: 6px 38px 0 6px;
  }
`;
