import { css } from 'lit';

export const usageStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    font-size: 12px;
  }
  p,
  ul {
    margin: 0;
  }
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: 0 12px;
    padding: 6px 0;
    overflow-wrap: anywhere;
  }
  li > .notice {
    grid-column: 1 / -1;
    margin-top: 8px;
  }
  .name {
    font-size: 14px;
  }
  .size {
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }
  .day {
    white-space: nowrap;
  }
  .total {
    outline: none;
  }
  code {
    font-family: var(--_font-code);
  }
`;
