import { css } from 'lit';

export const candidateStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    max-height: 60dvh;
  }
  h2,
  p,
  ul {
    margin: 0;
    padding: 0;
    font-size: inherit;
  }
  .card {
    display: flex;
    flex-direction: column;
    min-height: 0;
    max-height: min(52dvh, 480px);
    margin-bottom: 6px;
    border: 1px solid var(--_border);
    border-radius: 18px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    container-type: inline-size;
  }
  .head {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 8px;
    padding: 10px 8px 8px 16px;
  }
  .head p,
  .flag {
    font-size: 12px;
  }
  .origin {
    overflow-wrap: anywhere;
  }
  .scroller {
    position: relative;
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .below {
    position: absolute;
    inset: auto 0 0;
    display: grid;
    justify-content: center;
    padding: 18px 0 4px;
    border-bottom: 1px solid var(--_border);
    background: linear-gradient(transparent, var(--_surface) 80%);
    pointer-events: none;
  }
  .below button,
  .below button:hover {
    min-height: 24px;
    background: var(--_surface);
    pointer-events: auto;
  }
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .field > * {
    grid-area: 1 / 1;
  }
  /* Stands in for the text box until that has focus, and the backticks are there to be edited. */
  .shown {
    padding: 4px 6px;
    border: 1px solid transparent;
    border-radius: 8px;
    font-size: 13px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  textarea:hover + .shown {
    border-color: var(--_border);
  }
  textarea:focus + .shown {
    visibility: hidden;
  }
  textarea:not(:focus):has(+ .shown) {
    opacity: 0;
  }
  .items {
    scroll-padding-bottom: 44px;
    padding: 0 12px;
    overflow: auto;
  }
  .item {
    display: grid;
    grid-template-columns: 24px minmax(0, 1fr) auto;
    align-items: start;
    gap: 2px 4px;
    padding: 3px 0;
  }
  .item + .item {
    border-top: 1px solid var(--_border);
  }
  .tick {
    display: grid;
    place-items: center;
    height: 30px;
    cursor: pointer;
  }
  input {
    width: 16px;
    height: 16px;
    margin: 0;
    accent-color: var(--_accent);
    cursor: inherit;
  }
  textarea {
    padding: 4px 6px;
    border-color: transparent;
    background: transparent;
  }
  textarea:hover {
    border-color: var(--_border);
  }
  select {
    min-width: 0;
    max-width: 130px;
    height: 28px;
    margin-top: 1px;
    border-color: transparent;
    color: var(--_text-muted);
    font-size: 12px;
    text-overflow: ellipsis;
    field-sizing: content;
  }
  select:hover {
    border-color: var(--_border);
  }
  select[aria-invalid='true'] {
    border-color: var(--_danger-text);
  }
  .options {
    display: flex;
    gap: 2px;
  }
  .flag {
    grid-column: 2 / -1;
    padding: 0 7px 3px;
    color: var(--_warning-text);
    overflow-wrap: anywhere;
  }
  .flag.error {
    color: var(--_danger-text);
  }
  .flag strong {
    display: block;
    font-weight: 600;
  }
  .flag button {
    min-height: 24px;
    margin-left: 4px;
    color: var(--_text);
  }
  .card > .notice {
    margin: 6px 12px 0;
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 6px;
    padding: 8px 12px 12px;
  }
  .receipt > .words {
    flex-basis: 220px;
    padding-right: 8px;
  }
  .remembered {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .left-out {
    max-height: 96px;
    padding-left: 18px;
    overflow: auto;
  }
  @container (width < 520px) {
    .options {
      grid-column: 2;
      grid-row: 2;
    }
    .foot button {
      padding: 0 10px;
    }
  }
  @container (width < 320px) {
    .head .muted {
      display: none;
    }
    .foot {
      gap: 4px;
      padding: 8px;
    }
    .foot button {
      padding: 0 7px;
      font-size: 12px;
    }
  }
`;
