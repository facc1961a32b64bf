import { css } from 'lit';

export const planListStyles = css`
  :host {
    display: flex;
    flex-direction: column;
  }
  .bar {
    justify-content: space-between;
    margin: 0;
    padding: 12px 12px 6px 20px;
  }
  h2 {
    font-size: 15px;
  }
  :host > .notice {
    margin: 4px 16px 16px;
  }
  ul.rows {
    padding: 4px 16px 16px;
    overflow-y: auto;
  }
  button.row {
    justify-content: stretch;
    width: 100%;
    padding-bottom: 12px;
    font-size: 14px;
    text-align: start;
  }
  .name {
    font-weight: 500;
  }
`;
