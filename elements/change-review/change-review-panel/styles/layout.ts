import { css } from 'lit';

export const layoutStyles = css`
  :host([fills-page]) {
    height: 100%;
  }
  .frame {
    position: relative;
  }
  .totals {
    display: flex;
    gap: 8px;
    min-width: 0;
    overflow: hidden;
    font-size: 12px;
    font-weight: 400;
  }
  .send {
    flex: none;
  }
  .counts {
    display: inline-flex;
    flex: none;
    gap: 5px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .plus {
    color: var(--_success-text);
  }
  .minus {
    color: var(--_danger-text);
  }
  .check {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
    min-height: 28px;
    padding: 0 6px;
    color: var(--_text-muted);
    font-size: 12px;
    white-space: nowrap;
    cursor: pointer;
  }
  .check input {
    margin: 0;
    accent-color: var(--_primary);
  }
  .toolbar select {
    min-width: 0;
  }
  /* It floats, since a notice that took room would move the editor under the person's hands. */
  .behind {
    position: absolute;
    z-index: 3;
    top: 8px;
    left: 50%;
    width: max-content;
    max-width: calc(100% - 16px);
    translate: -50%;
    border-radius: 8px;
    background: var(--_surface);
    pointer-events: none;
  }
  .notices .behind .notice {
    margin: 0;
  }

  .outcomes {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 2px;
    padding: 4px 12px 4px 20px;
    border-bottom: 1px solid var(--_border);
    font-size: 12px;
  }
  .outcomes > .muted {
    margin-right: 6px;
  }
  button.tally {
    padding: 0 4px;
  }
  .outcome-actions {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    margin-left: auto;
  }

  .body {
    flex-direction: row;
  }
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .scroller {
    flex: 1;
    padding: 0 12px 12px;
    outline-offset: -2px;
    /* A file's header sticks over this much. */
    scroll-padding-top: 52px;
  }
  .state {
    margin: 48px 0;
    text-align: center;
  }
  .remarks .notice,
  .round {
    margin-top: 12px;
  }
  .round {
    font-size: 13px;
  }
  .with-action .words,
  .with-action p {
    margin: 0;
    white-space: normal;
  }
  .footer {
    border-top: 1px solid var(--_border);
  }
  .overall {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    padding: 8px 12px;
  }
  .overall > div {
    grid-column: 1 / -1;
  }
  .overall textarea,
  .overall textarea:not(:focus) {
    min-height: 34px;
    max-height: 30vh;
  }
  .removed-notice {
    justify-content: flex-start;
    gap: 8px;
  }
  .copy {
    margin: 0 0 0 6px;
  }

  @container (width < 620px) {
    .header {
      flex-wrap: nowrap;
    }
    .send {
      padding: 0 10px;
    }
    .title {
      flex-direction: column;
      align-items: start;
      gap: 0;
      line-height: 1.25;
    }
    .toolbar {
      flex-wrap: nowrap;
    }
    .layout,
    .section {
      display: none;
    }
    .outcomes {
      padding-inline: 8px;
      white-space: nowrap;
    }
    .outcomes > .muted {
      display: none;
    }
    .scroller {
      padding-inline: 6px;
      scroll-padding-top: 76px;
    }
    .overall {
      padding-inline: 6px;
    }
  }
`;
