import { css, unsafeCSS } from 'lit';

// Prettier would end a selector in a `css` template with a semicolon.
const NESTED = unsafeCSS(':is(ul, ol, blockquote, .footnote)');

/** Tables, front matter and deep nesting. */
export const layoutStyles = css`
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
`;
