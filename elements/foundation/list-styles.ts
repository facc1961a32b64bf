import { css } from 'lit';

/** What the archive and the list of memories share. */
export const listStyles = css`
  :host {
    display: block;
  }
  h2,
  p,
  ul {
    margin: 0;
    padding: 0;
    font-size: inherit;
  }
  li {
    list-style: none;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    margin-bottom: 12px;
  }
  select {
    min-width: 0;
    max-width: 100%;
    height: 32px;
    padding: 0 6px;
  }
  .rows {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding: 12px 14px 8px;
    border: 1px solid var(--_border);
    border-radius: 14px;
    overflow-wrap: anywhere;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 12px;
    color: var(--_text-muted);
    font-size: 12px;
  }
  .tag {
    padding: 0 7px;
    border-radius: 9px;
    background: var(--_inline-code);
    color: var(--_text);
    font-size: 11px;
    font-weight: 500;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px;
  }
  .state {
    padding: 48px 16px;
    color: var(--_text-muted);
    text-align: center;
  }
  .with-action {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 4px 8px;
  }
  .with-action > span {
    flex: 1 1 200px;
  }
  :host > .notice {
    margin-bottom: 12px;
  }
`;
