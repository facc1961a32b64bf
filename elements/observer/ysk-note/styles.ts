import { css } from 'lit';

export const noteStyles = css`
  :host {
    display: block;
    pointer-events: none;
  }
  .card {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 8px;
    max-height: var(--review-kit-note-height, 50dvh);
    padding: 10px 16px 12px;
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
    margin: 0 var(--review-kit-note-inset, 0px) 0 auto;
    padding: 6px 8px 6px 16px;
    font-size: 13px;
  }
  .card.minimized {
    width: fit-content;
    margin: 0 var(--review-kit-note-inset, 0px) 0 auto;
    padding: 0;
    gap: 0;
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
  .details {
    min-height: 40px;
    padding-top: 8px;
    overflow: auto;
    border-top: 1px solid var(--_border);
  }
`;
