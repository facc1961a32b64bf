import { css } from 'lit';

export const collapsedStyles = css`
  button.icon.fold:not(:hover) {
    background: none;
    color: var(--_text-muted);
  }
  /* The page may have given the open panel a height of its own. */
  :host([collapsed]) {
    height: auto !important;
    min-height: 0 !important;
  }
  :host([collapsed]) :is(.toolbar, .body, .decisions) {
    display: none;
  }
  :host([collapsed]) .header {
    padding-block: 10px;
  }
  :host([collapsed]) .title {
    flex-wrap: wrap;
    row-gap: 2px;
  }
  :host([collapsed]) .subtitle {
    -webkit-line-clamp: 1;
  }
`;
