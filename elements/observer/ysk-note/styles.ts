import { css } from 'lit';

export const noteStyles = css`
  :host {
    display: block;
    pointer-events: none;
  }
  .stack {
    display: flex;
    flex-direction: column;
    max-height: var(--review-kit-note-height, 50dvh);
  }
  .card {
    position: relative;
    display: flex;
    flex-direction: column;
    min-height: 0;
    margin-bottom: var(--review-kit-note-gap, 0px);
    padding: 10px 16px 12px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 16px;
    outline: 0;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    cursor: auto;
    pointer-events: auto;
  }
  .card.brief {
    flex-flow: row wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 12px;
    width: fit-content;
    margin-inline: auto var(--review-kit-note-inset, 0px);
    padding: 6px 8px 6px 16px;
    font-size: 13px;
  }
  .card.mark {
    flex: none;
    flex-flow: row wrap;
    align-items: center;
    width: fit-content;
    margin-inline: auto var(--review-kit-note-inset, 0px);
    padding: 0;
    overflow: visible;
  }
  .waiting .tag {
    padding-left: 14px;
  }
  .card.full {
    padding-top: 34px;
  }
  /* Placed by the card, so it stays beside the corner's buttons while the body scrolls. */
  .full .body .tag {
    position: absolute;
    top: 10px;
  }
  .full > .body {
    min-height: 24px;
    margin-inline: -16px;
    padding-inline: 16px;
    overflow: auto;
    outline-offset: -2px;
    overscroll-behavior: contain;
  }
  .full > .body:has(.details *) {
    border-bottom: 1px solid var(--_border);
  }
  .full > :is(.bar, .notice) {
    margin-top: 8px;
  }
  .newer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 2px 8px;
    margin-bottom: 6px;
    padding: 4px 6px 4px 16px;
    border: 1px solid var(--_border);
    border-radius: 16px;
    background: var(--_surface);
    font-size: 13px;
    pointer-events: auto;
  }
  .newer p {
    display: flex;
    flex: 1 1 220px;
    align-items: center;
    gap: 6px;
    min-width: 0;
    white-space: nowrap;
  }
  .newer p > :last-child {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .card:not(.brief) .bar > :last-child {
    margin-right: calc(var(--review-kit-note-inset, 16px) - 16px);
  }
  .tag {
    display: flex;
    align-items: center;
    gap: 5px;
    min-height: 24px;
    color: var(--_accent-text);
    font-size: 12px;
    font-weight: 500;
  }
  .heads-up {
    color: var(--_warning-text);
  }
  .line {
    margin-top: 2px;
    font-size: var(--_text-size);
  }
  .corner {
    position: absolute;
    top: 7px;
    right: 8px;
    display: flex;
  }
  .details:has(*) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    margin-top: 8px;
    padding-block: 8px;
    border-top: 1px solid var(--_border);
  }
`;
