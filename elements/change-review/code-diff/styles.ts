import { css } from 'lit';

export const frameStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  .frame {
    position: relative;
    container-type: inline-size;
    background: var(--_surface);
    direction: ltr;
    text-align: left;
    outline: none;
  }
  .framed {
    border: 1px solid var(--_border);
    border-radius: 10px;
    overflow: clip;
  }
  .header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 12px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--_border);
    background: var(--_code);
  }
  .path,
  .counts {
    font-family: var(--_font-code);
    font-size: 12px;
  }
  .path {
    min-width: 0;
    color: var(--_text);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .counts {
    flex: none;
  }
  .plus {
    color: var(--_success-text);
  }
  .minus {
    color: var(--_danger-text);
  }

  .summary {
    display: grid;
    gap: 4px;
    padding: 10px 12px;
    color: var(--_text-muted);
    font-size: 13px;
  }
  .summary p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
    margin: 0;
  }
  .summary button {
    color: var(--_text);
  }
  :is(.summary, .pictures) + :is(.pictures, .rows) {
    border-top: 1px solid var(--_border);
  }
  .notice {
    margin: 8px 12px;
    font-family: var(--_font);
  }
  slot {
    display: block;
    font: 14px / 1.5 var(--_font);
  }

  .pictures {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 16px;
    padding: 12px 12px 16px;
  }
  figure {
    flex: 1 1 220px;
    min-width: 0;
    margin: 0;
    text-align: center;
  }
  figcaption {
    margin-bottom: 6px;
    color: var(--_text-muted);
    font-size: 12px;
  }
  figcaption b {
    margin-right: 4px;
    color: var(--_tone);
    font-weight: 500;
  }
  figure.before {
    --_tone: var(--_danger-text);
  }
  figure.after {
    --_tone: var(--_success-text);
  }
  /* Mid-grey squares, on which black and white drawings both show. */
  img {
    min-width: 16px;
    max-width: 100%;
    max-height: 360px;
    border: 1px solid var(--_tone);
    background: repeating-conic-gradient(#c8c8c8 0 25%, #e4e4e4 0 50%) 0 0 / 16px 16px;
    object-fit: contain;
    vertical-align: top;
  }
`;
