import { css } from 'lit';

export const waitingStyles = css`
  :host {
    display: contents;
  }
  /* A crowded header sets --_waiting-pill and --_waiting-mark. */
  .pill {
    display: var(--_waiting-pill, inline-flex);
    align-items: center;
    gap: 6px;
    min-width: 0;
    margin-bottom: var(--_waiting-gap, 0);
    padding: 1px 1px 1px 10px;
    border-radius: 14px;
    background: var(--_warning-tint);
    font-size: 12px;
    white-space: nowrap;
  }
  .pill::before {
    content: '';
    flex: none;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--_warning);
  }
  .words {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  button.small {
    flex: none;
    min-height: 24px;
    padding: 0 8px;
    background: var(--_surface);
  }
  .pill.bare {
    padding: 4px 10px;
  }
  button.compact {
    display: var(--_waiting-mark, none);
    background: var(--_warning-tint);
    color: var(--_warning-text);
  }
  .details {
    width: 300px;
    padding: 12px 14px;
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .details p {
    margin: 4px 0 8px;
  }
  button.jobs {
    gap: 4px;
    color: var(--_warning-text);
  }
  .running {
    margin: 0 0 10px;
    padding: 4px 10px 8px;
    border-radius: 8px;
    background: var(--_warning-tint);
  }
  .running p {
    margin-bottom: 4px;
  }
  .running ul {
    margin: 0;
    padding-left: 16px;
  }
  .running code {
    font-family: var(--_font-code);
    font-size: 12px;
  }
  @media (width < 1200px) {
    button.jobs span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  @media (width < 900px) {
    .pill {
      display: none;
    }
    button.compact {
      display: inline-flex;
    }
  }
`;
