import { css } from 'lit';

export const dialogStyles = css`
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    list-style: none;
  }

  textarea {
    min-height: 112px;
    max-height: 45dvh;
    padding: 10px 12px;
    border-radius: 12px;
    font-size: var(--_text-size);
  }
  textarea.short {
    min-height: 64px;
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
  .notice:not(.with-action) {
    display: grid;
  }
  .notice {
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

  .choice {
    display: flex;
    align-items: flex-start;
    gap: 8px;
    line-height: 20px;
    cursor: pointer;
  }
  .choice input {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 3px 0 0;
    accent-color: var(--_primary);
  }
  .starts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 8px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .starts .choice {
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: 12px;
  }
  .starts .choice:has(:checked) {
    border-color: var(--_primary);
  }
  .starts small {
    display: block;
    font-size: 12px;
    line-height: 18px;
  }
  .answers .choice {
    width: fit-content;
    padding: 4px 0;
    font-weight: 500;
  }
  dl {
    margin: 0 0 0 22px;
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0 0 4px;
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

  .footer select {
    min-width: 0;
    max-width: 100%;
    height: 32px;
    padding: 0 6px;
    border-color: var(--_border);
  }
`;
