import { css } from 'lit';

export const pageStyles = css`
  :host {
    display: block;
    overflow: auto;
  }
  .page {
    max-width: 828px;
    margin: 0 auto;
    padding: 10px clamp(10px, 3vw, 24px) 40px;
  }
  .top {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-bottom: 16px;
    border-bottom: 1px solid var(--_border);
  }
  [role='tablist'] {
    display: flex;
    gap: 24px;
  }
  [role='tab'] {
    min-height: 44px;
    margin-bottom: -1px;
    padding: 0;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    color: var(--_text-muted);
    font-size: 15px;
    font-weight: 500;
  }
  [role='tab']:hover {
    background: none;
    color: var(--_text);
  }
  [role='tab'][aria-selected='true'] {
    border-color: var(--_accent);
    color: var(--_accent-text);
  }
  .badge {
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--_inline-code);
    color: var(--_text);
    font-size: 12px;
    font-weight: normal;
  }
  memory-candidates::part(card) {
    margin-bottom: 16px;
    box-shadow: none;
  }
  /* Not hidden outright: the review that a memory came from opens from here, over either tab. */
  .away {
    position: absolute;
    width: 0;
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
`;
