import { css } from 'lit';

export const fileStyles = css`
  .file {
    padding-top: 12px;
  }
  .file-box,
  .skipped {
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 12px;
  }
  .file-top {
    position: sticky;
    z-index: 2;
    top: 0;
    background: var(--_code);
    box-shadow: 0 1px var(--_border);
  }
  .file-head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    padding: 4px 6px;
  }
  button.toggle {
    flex: 0 1 auto;
    justify-content: flex-start;
    min-width: 0;
    min-height: 28px;
    padding: 0 6px 0 4px;
    border: 0;
    border-radius: 8px;
    outline-offset: -2px;
    text-align: left;
  }
  .toggle svg {
    color: var(--_text-muted);
  }
  .path {
    font: 12.5px/1.4 var(--_font-code);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .file-head .counts {
    font: 12.5px/1.4 var(--_font-code);
  }
  .file-actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px;
    margin-left: auto;
  }
  .file .with-action {
    border-radius: 0;
  }
  .remark {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
    padding: 6px 12px;
    font-size: 12px;
  }

  .skipped {
    margin-top: 12px;
    padding: 6px 12px;
    color: inherit;
  }
  .skipped summary {
    font-size: 13px;
  }
  .skipped li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    padding: 3px 0;
    content-visibility: auto;
    contain-intrinsic-block-size: auto 26px;
  }
`;
