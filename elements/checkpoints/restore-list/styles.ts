import { css } from 'lit';

export const restoreListStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    font-size: 13px;
  }
  p,
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    list-style: none;
  }
  label {
    display: flex;
    align-items: flex-start;
    gap: 8px;
    min-width: 0;
    padding: 4px 0;
    line-height: 20px;
  }
  label:has(:enabled) {
    cursor: pointer;
  }
  input[type='checkbox'] {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 3px 0 0;
    accent-color: var(--_primary);
    cursor: inherit;
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 10px;
    min-height: 28px;
  }
  .head label {
    font-size: 14px;
    font-weight: 500;
  }
  input[type='search'] {
    flex: 0 1 170px;
    min-width: 0;
    height: 28px;
    margin-left: auto;
    padding: 0 9px;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: transparent;
    color: inherit;
    font: inherit;
  }
  input::placeholder {
    color: var(--_text-muted);
  }

  .groups {
    position: relative;
    max-height: var(--review-kit-restore-list-height, 40dvh);
    padding: 4px 6px 4px 12px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 12px;
  }
  .group + .group {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid var(--_border);
  }
  .title {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 28px;
    font-size: 12px;
    font-weight: 600;
  }
  .title > span {
    color: var(--_text-muted);
    font-weight: normal;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
  }
  .what {
    display: flex;
    flex-wrap: wrap;
    gap: 0 32px;
    padding: 4px 0 4px 22px;
  }
  .what > label {
    margin: -4px -22px;
  }
  .path {
    min-width: 0;
    font-family: var(--_font-code);
    font-size: 12px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .note {
    color: var(--_text-muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .what > .note {
    line-height: 20px;
  }
  .what > .reason {
    flex-basis: 100%;
  }
  .group:not(.blocked) .reason {
    color: var(--_warning-text);
  }
  .row > button[aria-expanded='true'] {
    background: var(--_hover);
    color: var(--_text);
  }
  .diff {
    grid-column: 1 / -1;
    margin: 2px 6px 8px 0;
  }
  .legend {
    margin-bottom: 4px;
  }
  code-diff {
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 8px;
  }
  .more {
    margin-left: 12px;
  }
`;
