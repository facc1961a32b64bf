import { css } from 'lit';
import { scrollsVertically } from '../styles/common.js';

export const sheetStyles = css`
  .scroller {
    ${scrollsVertically}
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .scroller:focus-visible {
    outline: 1px solid var(--_accent);
    outline-offset: -1px;
  }
  .sheet {
    position: relative;
    max-width: 900px;
    min-height: 100%;
    margin: 0 auto;
    padding: 16px 36px 48px;
  }
  .state {
    margin: 24px 0;
    overflow-wrap: anywhere;
  }
  .state code {
    font-family: var(--_font-code);
    font-size: 11px;
  }
  button.handle {
    position: absolute;
    left: 2px;
    width: 24px;
    min-height: 24px;
    border-radius: 6px;
  }
  .marker {
    position: absolute;
    right: 6px;
    padding: 0 5px;
    cursor: pointer;
  }
  /* Shows where a block was removed, since the marker would seem to be about the next one. */
  .marker[data-seam]::before {
    content: '';
    position: absolute;
    top: var(--_seam);
    right: 100%;
    width: 100cqw;
    border-top: 1px dashed;
    opacity: 0.35;
    pointer-events: none;
  }
  .marker > span {
    display: none;
  }
  .pick-menu {
    position: absolute;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    width: max-content;
    max-width: calc(100% - 12px);
    padding: 3px;
    border: 1px solid var(--_border);
    border-radius: 18px;
    background: var(--_surface);
    box-shadow: 0 4px 16px #00000029;
    opacity: 0;
    -webkit-user-select: none;
    user-select: none;
  }

  @container (width >= 800px) {
    .with-statuses {
      padding-right: 104px;
    }
    .marker > span {
      display: inline;
    }
  }
  @container (width < 620px) {
    .sheet {
      padding: 12px 30px 40px 28px;
    }
    .marker {
      right: 3px;
    }
  }
`;
