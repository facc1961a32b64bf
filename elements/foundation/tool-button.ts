import { css } from 'lit';

/** A control in the composer's tool row or the session's header, sized as DSH's own are. */
export const toolButtonStyles = css`
  :host {
    display: inline-flex;
    flex: none;
    align-items: center;
  }
  button.tool {
    gap: 4px;
    min-width: 28px;
    min-height: 28px;
    padding: 0 8px;
    border: 0;
    color: var(--_text-muted);
    font-weight: 500;
    white-space: nowrap;
  }
  @media (width < 900px) {
    button.tool {
      padding: 0;
    }
    button.tool .label {
      display: none;
    }
  }
`;
