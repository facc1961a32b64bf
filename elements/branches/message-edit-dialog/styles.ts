import { css } from 'lit';

export const dialogStyles = css`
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
  p,
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    list-style: none;
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 2px 20px;
    overflow: auto;
  }
  textarea {
    min-height: 112px;
    max-height: 45dvh;
    padding: 10px 12px;
    border-radius: 12px;
    font-size: var(--_text-size);
    field-sizing: content;
  }
  .small-print {
    font-size: 13px;
  }
  .with-action {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0 8px;
  }
  .with-action > span {
    flex: 1 1 220px;
  }
  .notice {
    display: grid;
    gap: 4px;
    padding: 8px 12px;
  }
  .scrolls {
    max-height: 104px;
    overflow: auto;
  }
  code {
    font-family: var(--_font-code);
    font-size: 12px;
  }
  blockquote {
    margin: 0 0 2px;
    padding-left: 8px;
    border-left: 2px solid var(--_text-faint);
    white-space: pre-wrap;
  }

  .images {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  .images li {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 100%;
    padding: 4px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    font-size: 12px;
  }
  .images img,
  .images .blank {
    flex: none;
    width: 44px;
    height: 44px;
    border-radius: 8px;
    background: var(--_inline-code);
    object-fit: cover;
  }
  .images .name {
    max-width: 150px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .images .removed {
    border-style: dashed;
  }
  .images .removed img {
    opacity: 0.3;
  }
  .images .removed .name {
    color: var(--_text-muted);
    text-decoration: line-through;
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
  .footer select {
    min-width: 0;
    max-width: 100%;
    height: 32px;
    padding: 0 6px;
    border-color: var(--_border);
  }
  .buttons {
    display: flex;
    gap: 8px;
    margin-left: auto;
  }
`;
