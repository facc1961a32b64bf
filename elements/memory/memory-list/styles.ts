import { css } from 'lit';

export const memoryListStyles = css`
  .text {
    white-space: pre-wrap;
  }
  .row {
    padding-right: 8px;
  }
  .row .actions {
    margin-left: auto;
  }
  .source {
    min-height: 24px;
    padding: 0;
    border: 0;
    border-radius: 4px;
    font-size: inherit;
    text-align: start;
    text-decoration: underline;
  }
  .left-out {
    color: var(--_warning-text);
    font-size: 12px;
  }
  .editor {
    gap: 8px;
    padding: 12px;
  }
  .editor .actions {
    gap: 6px;
    margin: 0;
  }
  .editor select {
    margin-right: auto;
  }
  textarea {
    min-height: 56px;
  }
  .budget {
    display: grid;
    grid-template-columns: minmax(0, auto) minmax(40px, 160px) auto;
    justify-content: start;
    align-items: center;
    gap: 2px 12px;
    margin-bottom: 14px;
    font-size: 12px;
  }
  .budget h2 {
    grid-column: 1 / -1;
  }
  .meter {
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(to right, var(--_accent) var(--used), var(--_inline-code) 0);
  }
  .meter.full {
    background: var(--_warning);
  }
  .row.marked {
    border-color: var(--_accent);
    background: color-mix(in srgb, var(--_accent) 6%, transparent);
  }
  .move {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    margin-bottom: 12px;
    padding: 12px;
    font-size: 13px;
  }
  .move label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-width: 0;
  }
  .move .actions {
    gap: 6px;
  }
  .move .notice {
    flex-basis: 100%;
  }
  .given {
    margin-bottom: 14px;
    font-size: 12px;
  }
  .given summary {
    width: fit-content;
    padding: 3px 0;
    font-weight: 700;
    cursor: pointer;
  }
  .given ul {
    padding-left: 18px;
    overflow-wrap: anywhere;
  }
  .given .tag {
    display: inline-block;
  }
  .given li {
    padding: 2px 0;
    list-style: disc;
    font-size: 13px;
  }
  .with-action.notice {
    padding: 4px 4px 4px 12px;
  }
`;
