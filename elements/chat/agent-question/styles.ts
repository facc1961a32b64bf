import { css } from 'lit';

export const questionStyles = css`
  :host {
    display: block;
  }
  plan-review-panel,
  .card {
    margin-bottom: 6px;
  }
  .card {
    display: flex;
    flex-direction: column;
    max-height: var(--review-kit-panel-height, min(80vh, 760px));
    border: 1px solid var(--_border);
    border-radius: 16px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    overflow-wrap: anywhere;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 8px 10px 8px 16px;
  }
  h2 {
    flex: 1;
    margin: 0;
    font-size: 14px;
    font-weight: 600;
  }
  p {
    margin: 0;
    font-size: 12px;
  }
  .bar p {
    flex: 1;
  }
  .bar button {
    flex: none;
  }
  .questions {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    padding: 2px 16px;
    overflow: auto;
  }
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .option {
    display: flex;
    align-items: flex-start;
    gap: 10px;
    padding: 6px 8px;
    border-radius: 8px;
  }
  label.option {
    cursor: pointer;
  }
  label.option:hover {
    background: var(--_hover);
  }
  label.option:has(:checked) {
    background: var(--_accent-tint);
  }
  input {
    flex: none;
    width: 16px;
    height: 16px;
    margin: 3px 0 0;
    accent-color: var(--_accent);
  }
  div.option {
    align-items: center;
  }
  div.option input {
    margin: 0;
  }
  .description {
    display: block;
    font-size: 12px;
  }
  .failure {
    margin: 8px 16px 0;
  }
`;
