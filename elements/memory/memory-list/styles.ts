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
  .rows > .notice {
    padding: 4px 4px 4px 12px;
  }
`;
