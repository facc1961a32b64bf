import { css } from 'lit';

export const pastStyles = css`
  .header.past .title span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .header.past > button {
    margin: 0 -4px 0 -8px;
  }
  .header.past .decisions {
    align-items: center;
    gap: 8px;
  }
  .header.past select {
    min-height: 28px;
    padding: 0 4px;
    border-color: var(--_border);
    font-size: 12px;
  }
  .header.past ~ .body .handle {
    display: none;
  }
  .rail.past .cards {
    outline-offset: -2px;
  }
  .round + .round {
    margin-top: 4px;
    padding-top: 8px;
    border-top: 1px solid var(--_border);
  }
  .round .rail-title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0 8px;
    min-height: 28px;
    margin: 0 0 6px 4px;
    color: var(--_text);
  }
  .round .rail-title button {
    margin-left: -8px;
    padding: 0 7px;
    color: var(--_accent-text);
    font-weight: inherit;
  }
  .round > .answer {
    margin: 0 0 8px;
  }
  @container (width < 620px) {
    .header.past .decisions {
      justify-content: space-between;
    }
  }
`;
