import { css } from 'lit';
import { switchStyles } from '../../foundation/switch-styles.js';

export const settingsStyles = css`
  :host {
    display: block;
  }
  .row,
  .block {
    padding: 12px 0 12px 16px;
    border-bottom: 1px solid var(--_border);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 16px;
  }
  .row > div,
  .block .bar > div:first-child {
    flex: 1 1 150px;
  }
  .row > .notice {
    flex-basis: 100%;
  }
  .block {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  select,
  input {
    width: 190px;
    max-width: 100%;
    height: 32px;
    padding: 0 10px;
    border: 1px solid color-mix(in srgb, var(--_text) 22%, transparent);
    border-radius: 8px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
    font-size: 13px;
  }
  select {
    text-overflow: ellipsis;
  }
  input {
    width: 84px;
    text-align: right;
  }
  ${switchStyles}
  [aria-invalid='true'] {
    border-color: var(--_danger);
  }
  summary {
    padding-block: 3px;
  }
  details:not(.raw) > summary::after {
    margin: 2px 8px 0 0;
  }
  details > :not(summary) {
    margin: 4px 0;
  }
  details ul {
    max-height: 240px;
    overflow: auto;
    font-size: 13px;
  }
  details li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 2px 2px 2px 0;
    color: var(--_text-muted);
  }
  .project {
    display: inline-block;
    padding: 0 7px;
    border-radius: 9px;
    background: var(--_inline-code);
    color: var(--_text);
    font-size: 11px;
    font-weight: 500;
  }
  .lost {
    display: block;
    color: var(--_text);
    font-weight: 500;
  }
`;
