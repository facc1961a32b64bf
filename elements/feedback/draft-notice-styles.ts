import { css } from 'lit';

export const noticeStyles = css`
  :host {
    display: block;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 4px;
    margin-bottom: 6px;
    padding: 3px 4px 3px 14px;
    border: 1px solid var(--_border);
    border-radius: 18px;
    background: var(--_surface);
    font-size: 13px;
  }
  .row > span {
    flex: 1 1 180px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .excerpt {
    display: block;
    overflow: hidden;
    font-size: 12px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .notice {
    margin-bottom: 6px;
  }
`;
