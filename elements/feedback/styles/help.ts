import { css } from 'lit';
import { scrollsVertically } from './common.js';

export const helpStyles = css`
  .help {
    ${scrollsVertically}
    position: absolute;
    z-index: 3;
    top: 6px;
    right: 8px;
    width: min(400px, 100% - 16px);
    max-height: calc(100% - 14px);
    padding: 8px 8px 12px 16px;
    border: 1px solid var(--_border);
    border-radius: 14px;
    outline-offset: -2px;
    background: var(--_surface);
    box-shadow: 0 4px 20px #00000029;
    font-size: 12.5px;
  }
  .help-title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    font-weight: 600;
  }
  .help dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 12px;
    margin: 6px 0 0;
  }
  .help dt {
    white-space: nowrap;
  }
  .help dd {
    margin: 0;
  }
  kbd {
    display: inline-block;
    min-width: 20px;
    margin-right: 3px;
    padding: 0 5px;
    border: 1px solid var(--_border);
    border-radius: 5px;
    font: 11px/18px var(--_font-code);
    text-align: center;
  }
`;
