import { css } from 'lit';

const NESTED = css`
  :is(ul, ol, blockquote, .footnote);
`;

export const documentStyles = css`
  :host {
    display: block;
  }
  .document {
    --_small: max(0.9em, min(12px, var(--_text-size)));
    font-size: var(--_text-size);
    line-height: 1.7;
    overflow-wrap: anywhere;
  }
  .chunk {
    display: flow-root;
  }
  .deferred {
    content-visibility: auto;
  }
  /* A changed highlight then repaints its own block, not the whole chunk. */
  .chunk > * {
    isolation: isolate;
  }
  .chunk:first-child > :first-child {
    margin-top: 0;
  }

  p,
  ul,
  ol,
  dl,
  pre,
  blockquote,
  .table,
  .footnote {
    margin: 0 0 0.85em;
  }
  h1,
  h2,
  h3,
  h4,
  h5,
  h6 {
    margin: 1.3em 0 0.5em;
    font-weight: 600;
    line-height: 1.35;
  }
  h1 {
    font-size: 1.5em;
  }
  h2 {
    font-size: 1.25em;
  }
  h3 {
    font-size: 1.1em;
  }
  h4,
  h5,
  h6 {
    font-size: 1em;
  }
  strong {
    font-weight: 600;
  }
  hr {
    margin: 1.4em 0;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  a {
    color: var(--_accent-text);
    text-underline-offset: 2px;
  }
  a.image::before {
    content: '▨ ' / '';
  }
  ul,
  ol {
    padding-inline-start: 1.7em;
  }
  li > ul,
  li > ol,
  blockquote > :last-child {
    margin-bottom: 0;
  }
  li + li {
    margin-top: 0.2em;
  }
  .own-numbers {
    list-style: none;
  }
  .number {
    float: inline-start;
    min-width: 1.7em;
    margin-inline-start: -1.7em;
    text-align: end;
    white-space: pre;
  }
  li[data-task] {
    position: relative;
  }
  ul > li[data-task] {
    list-style: none;
  }
  ul > li > .task {
    position: absolute;
    inset-inline-start: -1.5em;
    top: 0.4em;
    margin: 0;
  }
  blockquote {
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--_border);
    color: var(--_text-muted);
  }

  code,
  .raw,
  .plain {
    font-family: var(--_font-code);
    font-size: var(--_small);
  }
  code {
    padding: 0.12em 0.35em;
    border-radius: 5px;
    background: var(--_inline-code);
  }
  .raw,
  .plain {
    white-space: pre-wrap;
  }
  .plain {
    margin: 0;
  }
  pre {
    position: relative;
    border: 1px solid var(--_border);
    border-radius: 10px;
    background: var(--_code);
    font: inherit;
    transition: color 1ms;
  }
  /* Code wraps, or a run of spaces could push the rest of a line out of sight. */
  pre code {
    display: block;
    padding: 10px 40px 10px 14px;
    border-radius: inherit;
    background: none;
    line-height: 1.6;
    white-space: pre-wrap;
    tab-size: 4;
  }
  .table:focus-visible,
  .diagram:focus-visible {
    outline-offset: -2px;
  }
  .code-keyword {
    color: light-dark(#a3219b, #e3a0f0);
  }
  .code-string,
  .code-added {
    color: light-dark(#14692f, #8fd8a4);
  }
  .code-class,
  .code-entity {
    color: light-dark(#1a56c4, #8ab8ff);
  }
  .code-comment {
    color: var(--_text-muted);
    font-style: italic;
  }
  .code-removed {
    color: var(--_danger-text);
  }

  .aside {
    color: var(--_text-muted);
    font-size: var(--_small);
    font-weight: 400;
    font-style: normal;
  }
  :is(h1, h2, h3) .aside {
    font-size: max(0.9 * var(--_text-size), min(12px, var(--_text-size)));
  }
  .definition {
    white-space: pre-wrap;
  }
  .definition:has(+ .definition) {
    margin-bottom: 0;
  }
  .info {
    padding: 8px 40px 0 14px;
    white-space: normal;
  }
  .info + code {
    padding-top: 2px;
  }
  [data-diagram] > .info {
    min-height: 32px;
    box-sizing: border-box;
    padding-right: 140px;
  }
  .invisible {
    padding: 0 0.2em;
    border: 1px dashed var(--_danger-text);
    border-radius: 4px;
    color: var(--_danger-text);
    font-family: var(--_font-code);
    font-size: var(--_small);
    unicode-bidi: isolate;
    direction: ltr;
  }
  sup {
    font-size: var(--_small);
    line-height: 0;
  }

  [data-chrome] {
    user-select: none;
  }
  .copy,
  .diagram-toggle {
    position: absolute;
    top: 6px;
    min-height: 26px;
    border: 0;
    border-radius: 6px;
    background: var(--_code);
    color: var(--_text-muted);
  }
  .copy {
    right: 6px;
    width: 26px;
    padding: 0;
  }
  .copy::before {
    content: '';
    width: 9px;
    height: 9px;
    margin: -3px 0 0 -3px;
    border: 1.5px solid;
    border-radius: 3px;
    box-shadow:
      1.5px 1.5px 0 var(--_code),
      3px 3px 0;
  }
  .copy:not([data-state='copy'])::before {
    all: unset;
    content: '✓';
  }
  .copy[data-state='copyFailed']::before {
    content: '!';
  }
  .diagram-toggle {
    right: 36px;
    padding: 0 8px;
    font-size: 12px;
  }
  .diagram {
    overflow-x: auto;
    padding: 4px 14px 14px;
    white-space: normal;
    contain: paint;
  }
  [data-diagram='drawn'] > code {
    padding-top: 10px;
    border-top: 1px solid var(--_border);
    border-radius: 0;
  }
  [data-diagram='drawn']:not(.partly-drawn) > code,
  [data-diagram='drawn'] .line:not(.undrawn),
  [data-diagram='source'] > .diagram {
    display: none;
  }
  .notice {
    display: block;
    margin: 0 0 0.5em;
    font-family: var(--_font);
    white-space: normal;
  }
  pre > .notice {
    margin: 6px 38px 0 6px;
  }

  .table {
    overflow-x: auto;
  }
  table {
    border-collapse: collapse;
    overflow-wrap: normal;
  }
  th,
  td {
    padding: 6px 12px;
    border: 1px solid var(--_border);
    vertical-align: top;
  }
  th {
    background: var(--_code);
    font-weight: 600;
  }
  th:not([align]) {
    text-align: start;
  }

  .front-matter {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 2px 12px;
    padding: 8px 14px;
    border-radius: 10px;
    background: var(--_code);
    font-size: var(--_small);
  }
  .front-matter > div {
    display: contents;
  }
  dt {
    color: var(--_text-muted);
  }
  dd {
    margin: 0;
    white-space: pre-wrap;
  }
  .footnote {
    padding-inline-start: 1em;
    color: var(--_text-muted);
    font-size: var(--_small);
  }
  .footnote-label {
    float: left;
    margin: 0 0.6em 0 0;
    font-weight: 600;
  }

  /* Deep nesting must leave room for the words. */
  ${NESTED} ${NESTED} ${NESTED} ${NESTED} ${NESTED} ${NESTED} {
    padding-inline-start: min(1.7em, 3%);
    border-inline-start-width: 1px;
    list-style-position: inside;
  }
  ${NESTED} ${NESTED} ${NESTED} ${NESTED} ${NESTED} ${NESTED} .number {
    margin-inline-start: 0;
  }

  ::highlight(review-kit-earlier) {
    text-decoration: underline dotted 2px light-dark(#61666b, #adb2b8);
  }
  ::highlight(review-kit-comment) {
    background-color: rgb(245 190 40 / 0.3);
  }
  ::highlight(review-kit-delete) {
    background-color: rgb(236 60 60 / 0.18);
    text-decoration: line-through;
  }
  ::highlight(review-kit-active) {
    background-color: rgb(245 170 20 / 0.4);
  }
  ::highlight(review-kit-picked) {
    background-color: rgb(65 118 230 / 0.28);
  }

  @media print {
    .deferred {
      content-visibility: visible;
    }
    .copy,
    .diagram-toggle {
      display: none;
    }
  }
`;
