import { css } from 'lit';

/** A control in the composer's tool row or the session's header, sized as DSH's own are. A crowded row sets `--_tool-label: none`. */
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
    padding: 0 6px;
    border: 0;
    color: var(--_text-muted);
    font-size: var(--_tool-size, 13px);
    font-weight: var(--_tool-weight, 500);
    white-space: nowrap;
  }
  button.tool .label {
    display: var(--_tool-label, inline);
    margin-right: 2px;
  }
  @media (width < 900px) {
    button.tool .label {
      display: none;
    }
  }
`;
