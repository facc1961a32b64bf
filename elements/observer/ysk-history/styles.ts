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
