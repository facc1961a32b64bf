import { css } from 'lit';

/** One row of words and small buttons, above the composer. */
export const dockRowStyles = css`
  :host {
    display: block;
  }
  .dock-row {
    /* Opaque, since the conversation scrolls beneath it. */
    --_accent-tint: color-mix(in srgb, var(--_accent) 13%, var(--_surface));
    --_danger-tint: color-mix(in srgb, var(--_danger) 14%, var(--_surface));
    --_warning-tint: color-mix(in srgb, var(--_warning) 14%, var(--_surface));

    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 0 4px;
    margin-bottom: 6px;
    padding: 4px 4px 4px 14px;
    border-radius: 14px;
  }
  .dock-row > .words {
    flex: 1 1 260px;
    min-width: 0;
    padding: 4px 0;
  }
  .dock-row > .actions {
    display: flex;
    gap: 4px;
  }
  .dock-row p {
    margin: 0;
  }
`;
