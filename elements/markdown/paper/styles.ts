import { css } from 'lit';

/** What paper needs of a document: nothing waits, scrolls or can be pressed, and little is cut by a page's end. */
export const paperStyles = css`
  .deferred {
    content-visibility: visible;
  }
  .copy,
  .diagram-toggle {
    display: none;
  }
  pre code {
    padding-right: 14px;
  }
  h1,
  h2,
  h3,
  h4,
  h5,
  h6,
  summary,
  .info,
  .alert-title {
    break-after: avoid;
  }
  tr,
  [data-diagram],
  .formula.display {
    break-inside: avoid;
  }
  pre,
  details {
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  .table,
  .diagram {
    overflow: visible;
  }
  /* The edge of the page would cut off half of the last border. */
  .table {
    margin-inline-end: 2px;
  }
  th,
  td {
    padding: 4px 8px;
  }
  .short {
    white-space: nowrap;
  }
  .long-word {
    overflow-wrap: anywhere;
  }
  :is(td, th):is(.wordy, .long-word) {
    min-width: 9em;
  }
  .crowded :is(td, th) {
    min-width: 0;
    overflow-wrap: anywhere;
    white-space: normal;
  }
`;
