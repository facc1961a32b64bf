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
  .card.replace :is(.words, textarea) {
    font: 12px/1.6 var(--_font-code);
  }
  .card.replace .words {
    padding: 2px 8px;
    border-radius: 6px;
    background: var(--_success-tint);
  }
  .now {
    margin-top: 6px;
    font-size: 12px;
  }
  .now code {
    display: block;
    padding-left: 8px;
    border-left: 2px solid var(--_success);
    max-height: 6lh;
    overflow: hidden;
    font: 12px/1.6 var(--_font-code);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .long-answer {
    margin-top: 8px;
    border-radius: 8px;
    background: var(--_hover);
    color: inherit;
  }
  .long-answer summary {
    width: auto;
    padding: 4px 10px;
    color: var(--_text-muted);
  }
  .beginning {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    overflow: hidden;
    color: var(--_text);
    font-size: 13px;
    line-height: 1.5;
  }
  .long-answer .answer {
    margin: 0;
    padding-top: 0;
    background: none;
  }
  .long-answer[open] .beginning,
  .long-answer .answer-title {
    display: none;
  }

  @container (width < 620px) {
    .thread {
      padding: 6px;
    }
  }
`;
