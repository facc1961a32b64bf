import { css, unsafeCSS } from 'lit';
import { FORMULA_CSS } from '../../../host/contract/markdown/formula-css.js';

/** Formulas, alerts and harmless HTML. */
export const extraStyles = css`
  ${unsafeCSS(FORMULA_CSS)}
  .tex {
    font-family: var(--_font-code);
    font-size: var(--_small);
    white-space: pre-wrap;
  }
  .typeset + .tex:not(:has(.change)) {
    display: none;
  }
  .typeset + .tex {
    margin-inline-start: 0.4em;
  }
  .formula > .typeset {
    display: inline-block;
    max-width: 100%;
    -webkit-user-select: all;
    user-select: all;
  }
  .formula.display,
  .display > .typeset {
    display: block;
  }
  .display > .typeset {
    padding-block: 0.35em;
  }
  .display > .typeset,
  .typeset[tabindex] {
    overflow: auto hidden;
    outline-offset: -2px;
  }
  /* A scrollbar that hides itself would let the rest of a wide formula pass unseen. */
  .typeset[tabindex]::-webkit-scrollbar {
    height: 6px;
  }
  .typeset[tabindex]::-webkit-scrollbar-thumb {
    border-radius: 3px;
    background: var(--_text-muted);
  }
  .display math {
    min-width: max-content;
  }
  .display > .tex {
    display: block;
    margin: 0;
    padding: 8px 14px;
    border-radius: 10px;
    background: var(--_code);
  }

  [data-alert] {
    --_alert: var(--_accent);
    --_alert-text: var(--_accent-text);
    padding-block: 8px;
    padding-inline-end: min(1em, 3%);
    border-color: var(--_alert);
    border-radius: 0 8px 8px 0;
    background: color-mix(in srgb, var(--_alert) 9%, transparent);
    color: var(--_text);
  }
  [data-alert='tip'] {
    --_alert: var(--_success);
    --_alert-text: var(--_success-text);
  }
  [data-alert='important'] {
    --_alert: light-dark(#8250df, #ab7df8);
    --_alert-text: color-mix(in srgb, var(--_alert) 65%, var(--_text));
  }
  [data-alert='warning'] {
    --_alert: var(--_warning);
    --_alert-text: var(--_warning-text);
  }
  [data-alert='caution'] {
    --_alert: var(--_danger);
    --_alert-text: var(--_danger-text);
  }
  /* Tints would add up until they drowned the words. */
  [data-alert] [data-alert] {
    background: none;
  }
  .alert-title {
    margin-bottom: 0.15em;
    color: var(--_alert-text);
    font-weight: 600;
  }
  .alert-name:not(:empty) {
    margin-inline-end: 0.5em;
  }

  details {
    margin: 0 0 0.85em;
    padding: 6px min(14px, 3%);
    border: 1px solid var(--_border);
    border-radius: 10px;
  }
  summary,
  .summary {
    font-weight: 600;
  }
  summary {
    cursor: pointer;
  }
  summary::marker {
    color: var(--_text-muted);
  }
  details[open] > summary:not(:last-child) {
    margin-bottom: 0.4em;
  }
  details > :last-child:not(summary) {
    margin-bottom: 4px;
  }
  details details details {
    padding-inline: 2px 0;
  }
  kbd {
    padding: 0.1em 0.4em;
    border: 1px solid var(--_border);
    border-bottom-width: 2px;
    border-radius: 5px;
    background: var(--_code);
    font: var(--_small) var(--_font-code);
  }
  sub {
    font-size: var(--_small);
    line-height: 0;
  }
  /* Stacked, they would move words onto other lines. */
  :is(sub, sup) :is(sub, sup) {
    vertical-align: baseline;
  }
  /* Yellow would pass for a comment. */
  mark {
    background: var(--_accent-tint);
    color: inherit;
  }
  :is(td, th) :is(ul, ol) {
    margin: 0;
  }
`;
