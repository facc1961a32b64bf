import { css } from 'lit';

export const cardStyles = css`
  .thread {
    max-width: 760px;
    padding: 8px 10px;
    font: 13px/1.5 var(--_font);
    white-space: normal;
    tab-size: 4;
  }
  .thread .card {
    margin: 0;
    background: var(--_surface);
  }
  /* A card stands among rows of code, which would jump as it took its real height. */
  .card:not(.active) {
    content-visibility: visible;
  }
  .place {
    white-space: normal;
  }
  .thread .quote span {
    font-family: var(--_font-code);
    white-space: pre-wrap;
  }
  /* The lines are marked just above. */
  .card:has(.editor) .quote {
    display: none;
  }
  .card .editor {
    margin-top: 0;
  }
  .kinds {
    flex-wrap: wrap;
    width: fit-content;
    margin-bottom: 8px;
  }
  .editor textarea {
    contain: none;
    height: auto;
    min-height: calc(3lh + 14px);
    max-height: 40vh;
    field-sizing: content;
  }
  .card.replace :is(.words, textarea) {
    font: 12px/1.6 var(--_font-code);
  }
  .card.replace .words {
    padding: 2px 8px;
    border-radius: 6px;
    background: var(--_success-tint);
  }
  .now {
    display: flex;
    align-items: baseline;
    gap: 8px;
    margin-top: 6px;
    font-size: 12px;
  }
  .now > span {
    flex: none;
  }
  .now code {
    min-width: 0;
    max-height: 6lh;
    overflow: hidden;
    font: 12px/1.6 var(--_font-code);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .whole-answer {
    margin-top: 4px;
    color: inherit;
  }
  .whole-answer summary {
    color: var(--_text-muted);
  }
  .whole-answer .answer {
    margin: 0;
  }
  .whole-answer .answer-title {
    display: none;
  }

  @container (width < 620px) {
    .thread {
      padding: 6px;
    }
  }
`;
