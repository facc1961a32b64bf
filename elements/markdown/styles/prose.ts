import { css } from 'lit';

/** The document, its paragraphs, headings and lists. */
export const proseStyles = css`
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
`;
