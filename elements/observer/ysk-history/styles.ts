import { css } from 'lit';

export const historyStyles = css`
  :host {
    display: inline-flex;
  }
  [popover] {
    width: 400px;
    padding: 12px 16px;
  }
  :popover-open {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  .notes {
    min-height: 48px;
    max-height: 400px;
    margin: 2px -16px 4px;
    padding: 4px 16px;
    overflow: auto;
    border-block: 1px solid var(--_border);
    font-size: 13px;
  }
  .notes > * {
    padding: 8px 0;
  }
  .notes > p {
    padding: 16px 0;
    text-align: center;
  }
  .notes .fine {
    display: block;
  }
  details > :last-child {
    margin-top: 8px;
  }
  details[open] > summary {
    font-weight: 500;
  }
  [role='status']:empty {
    margin-top: -6px;
  }
  .troubled {
    position: relative;
  }
  .troubled::after {
    content: '';
    position: absolute;
    top: 3px;
    right: 3px;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--_warning);
  }
`;
