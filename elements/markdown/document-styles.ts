import { css } from 'lit';

export const documentStyles = css`
  :host { display: block; }
  .document { font-size: var(--_text-size); line-height: 1.7; overflow-wrap: anywhere; }
  .chunk { display: flow-root; }
  .deferred { content-visibility: auto; }
  /* A changed highlight then repaints its own block, not the whole chunk. */
  .chunk > * { isolation: isolate; }
  .chunk:first-child > :first-child { margin-top: 0; }

  p, ul, ol, dl, pre, blockquote, .table, .footnote { margin: 0 0 0.85em; }
  h1, h2, h3, h4, h5, h6 { margin: 1.3em 0 0.5em; font-weight: 600; line-height: 1.35; }
  h1 { font-size: 1.5em; }
  h2 { font-size: 1.25em; }
  h3 { font-size: 1.1em; }
  h4, h5, h6 { font-size: 1em; }
  strong { font-weight: 600; }
  hr { margin: 1.4em 0; border: 0; border-top: 1px solid var(--_border); }
  a { color: var(--_accent-text); text-underline-offset: 2px; }
  a.image::before { content: '▨ ' / ''; }
  ul, ol { padding-inline-start: 1.7em; }
  li > ul, li > ol, blockquote > :last-child { margin-bottom: 0; }
  li + li { margin-top: 0.2em; }
  li[data-task] { position: relative; }
  ul > li[data-task] { list-style: none; }
  ul > li > .task { position: absolute; inset-inline-start: -1.5em; top: 0.4em; margin: 0; }
  blockquote { padding-inline-start: 1em; border-inline-start: 3px solid var(--_border); color: var(--_text-muted); }

  code, .raw, .plain { font-family: var(--_font-code); font-size: 0.9em; }
  code { padding: 0.12em 0.35em; border-radius: 5px; background: var(--_inline-code); }
  .raw, .plain { white-space: pre-wrap; }
  .plain { margin: 0; }
  pre { position: relative; border: 1px solid var(--_border); border-radius: 10px; background: var(--_code); font: inherit; transition: color 1ms; }
  pre > code { display: block; overflow-x: auto; padding: 10px 40px 10px 14px; border-radius: inherit; background: none; line-height: 1.6; overflow-wrap: normal; tab-size: 4; }
  code:focus-visible, .table:focus-visible, .diagram:focus-visible { outline-offset: -2px; }
  .code-keyword { color: light-dark(#a3219b, #e3a0f0); }
  .code-string, .code-added { color: light-dark(#14692f, #8fd8a4); }
  .code-class, .code-entity { color: light-dark(#1a56c4, #8ab8ff); }
  .code-comment { color: var(--_text-muted); font-style: italic; }
  .code-removed { color: var(--_danger-text); }

  [data-chrome] { user-select: none; }
  .copy, .diagram-toggle { position: absolute; top: 6px; min-height: 26px; border: 0; border-radius: 6px; background: var(--_code); color: var(--_text-muted); }
  .copy { right: 6px; width: 26px; padding: 0; }
  .copy::before { content: ''; width: 9px; height: 9px; margin: -3px 0 0 -3px; border: 1.5px solid; border-radius: 3px; box-shadow: 1.5px 1.5px 0 var(--_code), 3px 3px 0; }
  .copy:not([data-state='copy'])::before { all: unset; content: '✓'; }
  .copy[data-state='copyFailed']::before { content: '!'; }
  .diagram-toggle { right: 36px; padding: 0 8px; font-size: 12px; }
  .diagram { overflow-x: auto; padding: 36px 14px 14px; white-space: normal; }
  [data-diagram='source'] > code { padding-top: 32px; }
  [data-diagram='drawn'] > code, [data-diagram='source'] > .diagram { display: none; }
  .notice { display: block; margin: 0 0 0.5em; font-family: var(--_font); white-space: normal; }
  pre > .notice { margin: 6px 38px 0 6px; }

  .table { overflow-x: auto; }
  table { border-collapse: collapse; overflow-wrap: normal; }
  th, td { padding: 6px 12px; border: 1px solid var(--_border); vertical-align: top; }
  th { background: var(--_code); font-weight: 600; }
  th:not([align]) { text-align: start; }

  .front-matter { display: grid; grid-template-columns: auto 1fr; gap: 2px 12px; padding: 8px 14px; border-radius: 10px; background: var(--_code); font-size: 0.92em; }
  .front-matter > div { display: contents; }
  dt { color: var(--_text-muted); }
  dd { margin: 0; white-space: pre-wrap; }
  .footnote { padding-inline-start: 1em; color: var(--_text-muted); font-size: 0.92em; }
  .footnote-label { float: left; margin: 0 0.6em 0 0; font-weight: 600; }

  ::highlight(review-kit-earlier) { text-decoration: underline dotted 2px light-dark(#61666b, #adb2b8); }
  ::highlight(review-kit-comment) { background-color: rgb(245 190 40 / 0.3); }
  ::highlight(review-kit-delete) { background-color: rgb(236 60 60 / 0.18); text-decoration: line-through; }
  ::highlight(review-kit-active) { background-color: rgb(245 170 20 / 0.4); }
  ::highlight(review-kit-picked) { background-color: rgb(65 118 230 / 0.28); }

  @media print {
    .deferred { content-visibility: visible; }
    .copy, .diagram-toggle { display: none; }
  }
`;
