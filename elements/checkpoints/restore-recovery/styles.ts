import { css } from 'lit';

export const recoveryStyles = css`
  :host {
    display: block;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 14px 16px;
    border: 1px solid var(--_border);
    border-radius: 16px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    font-size: 13px;
    pointer-events: auto;
  }
  .card.outcome {
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding: 8px 8px 8px 16px;
  }
  p {
    margin: 0;
  }
  #title {
    margin-bottom: 2px;
    font-size: 14px;
    font-weight: 600;
  }
  .where {
    margin-top: 4px;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  code {
    font-family: var(--_font-code);
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
  }
  .buttons > span {
    margin-right: auto;
  }
`;
