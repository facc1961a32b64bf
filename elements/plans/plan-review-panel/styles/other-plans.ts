import { css } from 'lit';

export const otherPlansStyles = css`
  .other-draft {
    margin-bottom: 8px;
    padding: 8px 10px 4px;
    border: 1px dashed var(--_border);
    border-radius: 12px;
    font-size: 12px;
  }
  .other-draft .card-actions {
    flex-wrap: wrap;
    margin-top: 2px;
  }
  .overrule {
    margin-bottom: 6px;
  }
`;
