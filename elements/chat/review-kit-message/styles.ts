import { css } from 'lit';

export const messageStyles = css`
  :host {
    display: block;
  }
  .content {
    border-radius: 6px;
    outline-offset: 4px;
  }
  /* Only a note's evidence brings focus here, and it must show after a click too. */
  .content[tabindex]:focus {
    outline: 2px solid var(--_accent);
  }
  .summary {
    margin: 0;
    font-size: 13px;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 4px;
    margin-inline: -6px;
  }
  .actions.own {
    justify-content: flex-end;
  }
  sent-feedback {
    max-width: min(525px, 92%);
    margin-inline-start: auto;
  }
`;
