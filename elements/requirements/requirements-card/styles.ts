import { css } from 'lit';

export const cardStyles = css`
  :host {
    display: contents;
  }
  button.tool {
    flex: none;
    position: relative;
  }
  .dot {
    position: absolute;
    top: 4px;
    left: 17px;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--_warning);
  }
  .card {
    font-size: 13px;
  }
  .card[popover] {
    width: 420px;
    padding: 14px 16px;
  }
  .content {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 6px;
  }
  .title strong {
    font-size: 14px;
  }
  .alert {
    color: inherit;
  }
  .fine {
    font-size: 12px;
  }
  .content > button {
    justify-self: start;
  }

  .inline {
    margin-top: 8px;
    border: 1px solid var(--_border);
    border-radius: 10px;
    background: var(--_surface);
  }
  .inline > button {
    justify-content: flex-start;
    width: 100%;
    padding: 0 10px;
    border: 0;
    border-radius: 10px;
    font-weight: 600;
  }
  .inline > button svg:last-child {
    margin-left: auto;
  }
  .inline .card {
    padding: 0 10px 10px;
  }
`;
