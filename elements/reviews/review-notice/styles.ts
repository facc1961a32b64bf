import { css } from 'lit';

export const noticeStyles = css`
  .dock-row.question {
    gap: 6px 4px;
    padding: 6px 8px 8px;
  }
  .question > .words {
    flex-basis: 100%;
    padding-inline: 6px;
  }
  .reply {
    flex: 1 1 100%;
    min-width: 0;
    max-height: min(220px, 28vh);
    padding: 10px 12px 0;
    overflow: auto;
    border-radius: 10px;
    background: var(--_surface);
  }
  .reply markdown-view::part(document) {
    font-size: 13px;
  }
`;
