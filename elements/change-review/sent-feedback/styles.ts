import { css } from 'lit';

export const sentStyles = css`
  :host {
    display: block;
  }
  .card {
    padding: 12px 16px;
    border-radius: 22px;
    background: var(--dsw-specific-bubble, var(--_hover));
    font-size: var(--_text-size);
    overflow-wrap: anywhere;
  }
  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    font-weight: 600;
  }
  .title .muted,
  .place {
    font-size: 12px;
    font-weight: 400;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    margin-top: 8px;
    padding-top: 8px;
    border-top: 1px solid var(--_border);
  }
  .place {
    display: flex;
    flex-wrap: wrap;
    gap: 0 6px;
  }
  .place strong,
  .place bdi {
    color: var(--_text);
  }
  .place bdi,
  .code {
    font-family: var(--_font-code);
    font-size: 12px;
    tab-size: 4;
  }
  blockquote,
  p {
    margin: 4px 0 0;
    white-space: pre-wrap;
  }
  blockquote {
    padding-left: 8px;
    border-left: 2px solid var(--_text-faint);
    color: var(--_text-muted);
    font-size: 13px;
  }
  :is(.delete, .replace) blockquote {
    border-color: var(--_danger);
  }
  .replace p {
    padding-left: 8px;
    border-left: 2px solid var(--_success);
  }
  button {
    margin: 6px 0 -4px -10px;
  }
`;
