import { css } from 'lit';

/** The highlights of comments, and what print leaves out. */
export const markStyles = css`
  ::highlight(review-kit-earlier) {
    /* WebKit drops a shorthand that names more than the line. */
    text-decoration-line: underline;
    text-decoration-style: dotted;
    text-decoration-thickness: 2px;
    text-decoration-color: light-dark(#61666b, #adb2b8);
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
