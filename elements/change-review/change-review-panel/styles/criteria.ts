import { css } from 'lit';

export const criteriaStyles = css`
  .work {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  acceptance-criteria {
    flex: none;
    max-height: 55%;
    border-bottom: 1px solid var(--_border);
  }
  .unread-criteria {
    padding: 12px 12px 0;
  }
  .thread.on-criterion {
    padding: 12px 0 0;
  }
  .on-criterion .card .quote {
    display: block;
  }
  .on-criterion .card .quote span {
    font-family: inherit;
  }
  .on-criterion .card .editor {
    margin-top: 8px;
  }

  @container (width >= 1000px) {
    .work:has(acceptance-criteria:not([collapsed])) {
      flex-direction: row-reverse;
    }
    acceptance-criteria:not([collapsed]) {
      width: clamp(260px, 23cqi, 360px);
      max-height: none;
      border-bottom: 0;
      border-left: 1px solid var(--_border);
    }
  }
`;
