import { css } from 'lit';
import { ROW_HEIGHT } from './viewport-controller.js';

export const rowStyles = css`
  .rows {
    --_number: calc(var(--_digits) * 1ch + 14px);
    --_gutter: calc(2 * var(--_number));
    font: 12px / 20px var(--_font-code);
    font-variant-ligatures: none;
    tab-size: 4;
    isolation: isolate;
  }
  .rows.split {
    --_gutter: calc(var(--_number) + 6px);
  }
  @container (max-width: 480px) {
    .rows {
      --_number: calc(var(--_digits) * 1ch + 8px);
      tab-size: 2;
    }
  }
  .findable {
    height: 100%;
    margin: 0;
    overflow: clip;
    content-visibility: auto;
    overflow-anchor: none;
    color: transparent;
    font: inherit;
    line-height: ${ROW_HEIGHT}px;
  }

  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .pair > :last-child {
    border-left: 1px solid var(--_border);
  }
  .line {
    display: flex;
    min-height: ${ROW_HEIGHT}px;
    background-color: color-mix(in srgb, var(--_tone, transparent) 10%, transparent);
  }
  .added {
    --_tone: var(--_success);
    --_sign: '+';
  }
  .removed {
    --_tone: var(--_danger);
    --_sign: '−';
  }
  .vacant {
    background: var(--_code);
  }
  .line[data-mark] {
    --_edge: var(--_warning);
  }
  .line[data-mark='earlier'] {
    --_edge: var(--_text-faint);
  }
  .line[data-mark='active'],
  .line[data-picked] {
    background-image: linear-gradient(color-mix(in srgb, var(--_edge) 11%, transparent) 0 0);
  }
  .line[data-picked] {
    --_edge: var(--_accent);
  }

  /* Numbers and signs are generated content, which no selection takes in. */
  .line .gutter {
    position: relative;
    display: flex;
    flex: none;
    align-items: flex-start;
    justify-content: flex-end;
    gap: 0;
    width: var(--_gutter);
    min-height: 0;
    padding: 2px 0;
    border: 0;
    border-radius: 0;
    background: color-mix(in srgb, var(--_tone, transparent) 9%, transparent);
    box-shadow: inset 3px 0 var(--_edge, transparent);
    color: var(--_text-muted);
    font: inherit;
    scroll-margin-block: 64px 32px;
    -webkit-user-select: none;
    user-select: none;
  }
  .gutter[data-first]::before,
  .gutter::after {
    box-sizing: border-box;
    width: var(--_number);
    padding-right: min(8px, 1.2cqw);
    text-align: right;
  }
  .gutter[data-first]::before {
    content: attr(data-first);
  }
  .gutter::after {
    content: attr(data-second);
  }
  .line button.gutter:hover {
    background: var(--_accent-tint);
    color: var(--_text);
  }
  .gutter:focus-visible {
    outline-offset: -2px;
  }

  /* Code wraps, or a run of spaces could push the rest of a line out of sight. */
  code {
    position: relative;
    flex: 1;
    min-width: 0;
    padding: 2px 8px 2px 22px;
    font: inherit;
    overflow-wrap: anywhere;
  }
  code::before {
    content: var(--_sign, '');
    position: absolute;
    left: 0;
    width: 22px;
    color: var(--_text-muted);
    text-align: center;
    pointer-events: none;
  }
  .text {
    white-space: break-spaces;
  }
  /* The plus that offers a comment, in the place of the sign. */
  .line:hover > button.gutter + code::before,
  button.gutter:focus-visible + code::before {
    content: '+' / var(--_sign, '');
    top: 3px;
    left: 2px;
    width: 18px;
    border-radius: 5px;
    background: var(--_accent);
    color: var(--_surface);
    font: 600 14px / 18px var(--_font);
  }
  /* So that a press on that plus is a press on the button. */
  button.gutter > span {
    position: absolute;
    inset: 0 -22px 0 100%;
    z-index: 1;
  }
  mark {
    padding-block: 1px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--_tone) 20%, transparent);
  }
  /* The colours of code are too pale on that ground. */
  mark,
  mark span[class] {
    color: var(--_text);
  }
  .code-comment {
    font-style: normal;
  }
  .invisible {
    font-size: 11px;
  }
  .badge,
  .more {
    margin-inline: 6px;
    padding: 0 6px;
    border: 1px solid var(--_border);
    border-radius: 6px;
    color: var(--_text-muted);
    font: 11px / 16px var(--_font);
    -webkit-user-select: none;
    user-select: none;
  }
  .badge {
    display: inline-block;
  }
  .more {
    min-height: 24px;
    background: var(--_surface);
  }
  .split[data-selecting='before'] [data-side='after'],
  .split[data-selecting='after'] [data-side='before'] {
    -webkit-user-select: none;
    user-select: none;
  }

  .bar {
    display: flex;
    align-items: center;
    min-height: 28px;
    background: color-mix(in srgb, var(--_accent) 7%, transparent);
    color: var(--_text-muted);
    -webkit-user-select: none;
    user-select: none;
  }
  .bar button {
    flex: none;
    min-height: 28px;
    padding: 0 10px;
    border: 0;
    border-radius: 0;
    font: 12px var(--_font);
    outline-offset: -2px;
    scroll-margin-block: 64px 32px;
  }
  .bar button:hover {
    background: var(--_accent-tint);
    color: var(--_text);
  }
  .steps {
    display: flex;
    flex: none;
    min-width: var(--_gutter);
  }
  .bar .step {
    flex: 1;
    min-width: 24px;
    padding: 0;
  }
  .bar .unfold {
    flex: 0 1 auto;
    color: var(--_accent-text);
    text-align: left;
  }
  .heading {
    flex: 1 1 0;
    min-width: 0;
    padding-left: 10px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .bar .revert {
    margin-left: auto;
  }
  @container (max-width: 480px) {
    .unfold + .heading {
      display: none;
    }
  }

  @media (forced-colors: active) {
    .line[data-mark],
    .line[data-picked] {
      outline: 1px dashed Highlight;
      outline-offset: -1px;
    }
  }
`;
