import { css } from 'lit';
import { scrollsVertically } from '../../../feedback/styles/common.js';

export const treeStyles = css`
  .tree {
    ${scrollsVertically}
    flex: none;
    width: clamp(200px, 20cqi, 300px);
    padding: 8px;
    border-right: 1px solid var(--_border);
    background: var(--_surface);
    font-size: 12.5px;
  }
  .tree.over {
    position: absolute;
    z-index: 3;
    inset: 0 auto 0 0;
    width: min(300px, 85%);
    box-shadow: 4px 0 16px #0000001a;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 28px;
    padding: 0 6px 0 calc(6px + min(var(--_depth), 8) * 12px);
    border-radius: 8px;
    outline-offset: -2px;
    contain: strict;
    cursor: pointer;
  }
  .row:hover,
  .row[aria-selected='true'] {
    background: var(--_hover);
  }
  .row > svg.icon {
    width: 14px;
    height: 14px;
  }
  .name {
    flex: 1;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .letter {
    flex: none;
    width: 14px;
    color: var(--_text-muted);
    font: 600 11px var(--_font-code);
    text-align: center;
  }
  .letter.added {
    color: var(--_success-text);
  }
  .letter.deleted {
    color: var(--_danger-text);
  }
  .letter.modified {
    color: var(--_warning-text);
  }
  .letter.renamed {
    color: var(--_accent-text);
  }
`;
