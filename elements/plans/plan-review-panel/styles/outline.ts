import { css } from 'lit';
import { scrollsVertically } from '../../../feedback/styles/common.js';

export const outlineStyles = css`
  .outline {
    ${scrollsVertically}
    position: absolute;
    z-index: 2;
    inset: 0 auto 0 0;
    width: min(260px, 85%);
    padding: 8px;
    border-right: 1px solid var(--_border);
    background: var(--_surface);
    box-shadow: 4px 0 16px #0000001a;
  }
  .outline li {
    content-visibility: auto;
    contain-intrinsic-block-size: 28px;
  }
  .outline button {
    width: 100%;
    min-height: 28px;
    padding: 0 8px;
    border: 0;
    border-radius: 8px;
    outline-offset: -2px;
    color: var(--_text-muted);
    font-size: 12.5px;
  }
  .outline .text {
    flex: 1;
    overflow: hidden;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .outline [aria-current] {
    background: var(--_hover);
    color: var(--_text);
    font-weight: 600;
  }
  .depth-1 button {
    padding-left: 18px;
  }
  .depth-2 button {
    padding-left: 28px;
  }
  .depth-3 button {
    padding-left: 38px;
  }

  @container (width >= 1100px) {
    .outline {
      position: static;
      flex: none;
      width: 240px;
      box-shadow: none;
    }
  }
`;
