import { css } from 'lit';

export const archiveStyles = css`
  input {
    flex: 1 1 200px;
    min-width: 0;
    height: 32px;
    padding: 0 12px;
    border: 1px solid color-mix(in srgb, var(--_text) 22%, transparent);
    border-radius: 16px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
    font-size: 13px;
  }
  input::placeholder {
    color: var(--_text-muted);
    opacity: 1;
  }
  input:focus-visible {
    outline-offset: -1px;
  }
  .found {
    color: var(--_text-muted);
    font-size: 12px;
  }
  .found > span {
    display: block;
    margin: -4px 2px 8px;
  }
  /* Most searches are answered before this shows. */
  .found > .searching {
    animation: hidden 300ms;
  }
  @keyframes hidden {
    from,
    to {
      visibility: hidden;
    }
  }
  .row h2 {
    font-weight: 600;
  }
  .row > .actions {
    margin-left: -10px;
  }
  @media (width < 480px) {
    .row > .actions {
      margin: 0 -6px;
      gap: 0;
    }
    .row > .actions button {
      padding: 0 6px;
    }
  }
  .actions .end {
    margin-left: auto;
  }
  mark {
    border-radius: 3px;
    background: color-mix(in srgb, var(--_warning) 35%, transparent);
    color: inherit;
  }
  .row markdown-view {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid var(--_border);
  }
  .row .notice {
    padding: 4px 4px 4px 10px;
    font-size: 12px;
  }
  button.danger {
    color: var(--_danger-text);
  }
  .pages {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-top: 12px;
    font-size: 12px;
  }
  .pages span {
    margin-right: auto;
  }

  dialog {
    width: min(100% - 24px, 900px);
    max-width: none;
    height: calc(100% - 32px);
    max-height: none;
    padding: 0;
    border: 1px solid var(--_border);
    border-radius: 20px;
    background: var(--_surface);
    color: inherit;
    visibility: visible;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  dialog::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0000003d);
  }
  .reader-head {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 10px 10px 10px 20px;
    border-bottom: 1px solid var(--_border);
  }
  .reader-head h2 {
    flex: 1;
    min-width: 0;
    font-size: 15px;
    overflow-wrap: anywhere;
  }
  .reader-text {
    flex: 1;
    padding: 8px 24px 24px;
    overflow: auto;
  }
  iframe {
    flex: 1;
    border: 0;
  }
`;
