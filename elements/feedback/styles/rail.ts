import { css } from 'lit';
import { scrollsVertically } from './common.js';

export const railStyles = css`
  .rail {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(240px, 27cqi, 340px);
    min-height: 0;
    border-left: 1px solid var(--_border);
    font-size: 13px;
  }
  .cards {
    ${scrollsVertically}
    flex: 1;
    min-height: 0;
    padding: 10px 10px 2px;
  }
  .rail-title {
    margin: 10px 4px 6px;
    color: var(--_text-muted);
    font-size: 12px;
    font-weight: 600;
  }
  .card {
    margin-bottom: 8px;
    padding: 4px 10px 10px;
    border: 1px solid var(--_border);
    border-radius: 12px;
  }
  /* Keeps a keystroke in one card from laying out or painting the others. */
  .card:not(.active) {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 96px;
  }
  .card.active {
    border-color: var(--_accent);
  }
  :is(.earlier, .older) .card {
    padding-bottom: 6px;
  }
  .card-head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    min-height: 28px;
    padding-block: 2px;
    font-size: 12px;
  }
  .card-head button.icon {
    margin: 0 -6px 0 0;
  }
  .kind {
    font-weight: 600;
    white-space: nowrap;
  }
  .place {
    flex: 1;
    white-space: nowrap;
  }
  button.quote {
    display: block;
    width: 100%;
    min-height: 24px;
    padding: 0 0 0 8px;
    border: 0;
    border-left: 2px solid var(--_warning);
    border-radius: 0;
    color: var(--_text-muted);
    font-size: 12px;
    text-align: start;
  }
  .quote span {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  :is(.earlier, .older) button.quote {
    border-color: var(--_border);
  }
  :is(.card.delete, .card.replace) .quote span {
    text-decoration: line-through;
  }
  .words {
    margin: 6px 0 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .answer {
    --review-kit-text-size: 13px;
    margin: 8px 0 0;
    padding: 6px 10px 0;
    border-radius: 8px;
    background: var(--_hover);
  }
  .cards > .answer {
    margin: 0 0 8px;
  }
  .reply {
    margin-top: 4px;
  }
  .reply > :is(.words, .editor) {
    margin: 0 0 4px;
  }
  .answer-title {
    font-size: 12px;
  }
  .editor {
    margin-top: 8px;
  }
  .editor textarea {
    min-height: calc(3lh + 14px);
  }
  .card-actions {
    display: flex;
    justify-content: flex-end;
    gap: 4px;
    margin-top: 6px;
  }
  .editor .notice {
    margin: 6px 0 0;
    padding-inline: 8px;
    font-size: 12px;
  }
  .overall {
    padding: 8px 10px 10px;
  }
  .overall textarea {
    min-height: calc(2lh + 14px);
    max-height: 30vh;
  }
  .copy {
    margin: 4px 0 -4px;
  }
  .removed-notice {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 0 0 6px 4px;
    font-size: 12px;
  }

  @container (width < 620px) {
    .rail {
      width: auto;
      max-height: 50%;
      border-top: 1px solid var(--_border);
      border-left: 0;
    }
    .rail:has(.editor) {
      max-height: 70%;
    }
    .cards {
      flex: 0 1 auto;
      padding-block: 6px 0;
    }
    .overall {
      display: grid;
      grid-template-columns: 1fr auto;
      align-items: center;
      padding-top: 4px;
    }
    .overall > div {
      grid-column: 1 / -1;
    }
    .overall textarea:not(:focus) {
      min-height: 34px;
      max-height: calc(3lh + 14px);
    }
    .copy {
      margin: 0;
    }
  }
`;
