import { css } from 'lit';

export const popoverStyles = css`
  [popover] {
    inset: auto;
    margin: 0;
    border: 1px solid var(--_border);
    border-radius: 14px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    color: var(--_text);
    overflow: auto;
    white-space: normal;
  }
  /* Out of sight with its anchor. Unlike visibility, this keeps focus and is still read out. */
  [popover][data-anchor-hidden]:not(:has(:focus-visible)) {
    clip-path: inset(50%);
  }
  .alert {
    width: 320px;
    padding: 8px 12px;
    color: var(--_danger-text);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
`;
