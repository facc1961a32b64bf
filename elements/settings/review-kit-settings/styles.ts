import { css } from 'lit';
import { switchStyles } from '../../foundation/switch-styles.js';

export const settingsStyles = css`
  :host {
    display: block;
  }
  h2,
  h3,
  p {
    margin: 0;
    font-size: inherit;
  }
  h2 {
    font-size: 16px;
    font-weight: 600;
  }
  .row {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 16px;
    padding: 14px 0;
    border-bottom: 1px solid var(--_border);
  }
  .row p {
    font-size: 12px;
  }
  .row.option {
    padding-left: 16px;
  }
  .row.heading {
    padding: 20px 0 6px;
    border: 0;
  }
  .notice,
  .row .notice {
    margin-top: 8px;
  }
  ${switchStyles}
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
    font-size: 12px;
  }
  li {
    display: grid;
    grid-template-columns: 56px 1fr;
    padding: 4px 0;
    overflow-wrap: anywhere;
  }
  .imports li {
    grid-template-columns: 1fr auto;
    gap: 0 16px;
    padding: 6px 0;
  }
  .imports li > :first-child,
  .imports b {
    font-size: 14px;
    font-weight: normal;
  }
  .imports li > :nth-child(n + 3) {
    grid-column: 1 / -1;
  }
  .gone li {
    grid-template-columns: 1fr auto;
    align-items: center;
    gap: 0 16px;
    padding: 6px 0;
  }
  .gone li p:first-child {
    font-size: 14px;
  }
  .gone .notice {
    grid-column: 1 / -1;
  }
  .with-action {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 6px 8px;
  }
  .with-action span {
    flex: 1 1 220px;
  }
  .with-action code {
    font-size: 12px;
  }
  .heading button {
    flex: none;
  }
  [tabindex='-1'] {
    outline: none;
  }
  code {
    font-family: var(--_font-code);
  }
  .found {
    color: var(--_success-text);
  }
  .missing {
    color: var(--_danger-text);
    font-weight: 600;
  }
`;
