import { css } from 'lit';

/** A modal dialog: a heading, a `.body` that scrolls, a `.failure` and a `.footer` with its `.buttons`. */
export const modalStyles = css`
  :host {
    display: contents;
  }
  dialog {
    width: min(100% - 24px, 640px);
    max-width: none;
    max-height: calc(100% - 32px);
    padding: 0;
    border: 1px solid var(--_border);
    border-radius: 20px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    color: inherit;
    pointer-events: auto;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  dialog::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0000003d);
  }
  h2 {
    margin: 0;
    padding: 18px 20px 10px;
    font-size: 16px;
    font-weight: 600;
  }
  p {
    margin: 0;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 2px 20px;
    overflow: auto;
  }
  .failure {
    margin: 10px 20px 0;
  }
  .footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 10px 8px;
    padding: 14px 20px 18px;
  }
  .buttons {
    display: flex;
    gap: 8px;
    margin-left: auto;
  }
`;
