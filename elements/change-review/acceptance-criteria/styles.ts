import { css } from 'lit';
import { scrollsVertically } from '../../feedback/styles/common.js';

export const criteriaStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 0;
    font-size: 13px;
  }
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  p,
  ul,
  blockquote {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  button.heading {
    flex: none;
    align-items: start;
    justify-content: start;
    gap: 8px;
    padding: 8px 12px;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    line-height: 20px;
    text-align: start;
  }
  .heading > svg.icon {
    margin-top: 2px;
  }
  .titles {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    font-size: 12px;
  }
  .titles strong {
    font-size: 13px;
    font-weight: 600;
  }
  .list {
    ${scrollsVertically}
    padding: 0 12px 4px;
  }
  .hint {
    padding-bottom: 8px;
    font-size: 12px;
  }
  li {
    padding: 8px 0 10px;
    border-top: 1px solid var(--_border);
    overflow-wrap: anywhere;
  }
  li > :not(label) {
    margin: 6px 0 0 24px;
    font-size: 12px;
  }
  li > .source {
    margin-top: 0;
  }
  label {
    display: flex;
    gap: 8px;
    min-height: 24px;
    padding-block: 2px;
    cursor: pointer;
  }
  input {
    flex: none;
    width: 16px;
    height: 16px;
    margin: 2px 0 0;
    accent-color: var(--_primary);
  }
  label span,
  blockquote {
    min-width: 0;
    white-space: pre-wrap;
  }
  .ticked label {
    color: var(--_text-muted);
  }
  /* A claim is speech. It gets neither a tick's mark nor the colour of success. */
  .claim {
    padding: 6px 10px;
    border-radius: 2px 10px 10px;
    background: var(--_hover);
  }
  .unmet .claim {
    background: var(--_warning-tint);
  }
  .says {
    display: flex;
    align-items: center;
    gap: 5px;
    font-weight: 600;
  }
  .says svg.icon {
    width: 14px;
    height: 14px;
  }
  .unmet .says,
  .unmet-count {
    color: var(--_warning-text);
  }
  .older {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px dashed var(--_border);
    color: var(--_warning-text);
  }
  li > button.quiet {
    margin: 2px 0 -4px 14px;
  }
  .notice {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 8px;
    margin: 6px 12px;
    font-size: 12px;
  }
`;
