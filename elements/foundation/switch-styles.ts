import { css } from 'lit';

/** For an empty `button` with the role `switch`, in a row of settings. */
export const switchStyles = css`
  button[role='switch'] {
    flex: none;
    justify-content: flex-start;
    width: 40px;
    min-height: 24px;
    padding: 3px;
    border: 0;
    background: color-mix(in srgb, var(--_text) 45%, transparent);
  }
  button[role='switch']::before {
    content: '';
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: var(--_surface);
    forced-color-adjust: none;
  }
  button[aria-checked='true'] {
    justify-content: flex-end;
    background: var(--_accent);
  }
`;
