import { css } from 'lit';

export const editingStyles = css`
  .section {
    container-type: inline-size;
  }
  .section dt {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 24px;
  }
  .section li {
    margin: 0;
    padding: 2px 0;
    list-style: none;
  }
  .line {
    display: flex;
    align-items: flex-start;
    gap: 4px;
    margin: 0;
  }
  .words {
    flex: 1;
    min-width: 0;
    padding-top: 2px;
  }
  .source {
    color: var(--_text-muted);
    font-size: 11px;
    white-space: nowrap;
  }
  .source:not(.agent) {
    padding: 0 6px;
    border-radius: 8px;
    background: var(--_accent-tint);
    color: var(--_text);
    font-weight: 500;
  }
  .words > :first-child {
    margin-right: 3px;
  }
  .actions {
    display: flex;
    flex: none;
  }
  .section button.icon {
    width: 24px;
    min-height: 24px;
    color: var(--_text-faint);
  }
  .section button.icon:is(:hover, :focus-visible) {
    color: var(--_text);
  }
  .section button.confirmed {
    background: var(--_accent-tint);
    color: var(--_text);
  }
  .section svg.icon,
  .more svg.icon {
    width: 14px;
    height: 14px;
  }
  .actions button:not(.icon),
  .more button,
  details button.quiet {
    min-height: 24px;
    padding: 0 6px;
  }
  .tick {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: 0 -2px 0 -5px;
  }
  .tick input {
    margin: 0;
    accent-color: var(--_accent);
  }
  .claim {
    margin-left: 21px;
  }
  .earlier {
    width: fit-content;
    padding: 0 6px;
    border-radius: 8px;
    background: var(--_warning-tint);
  }
  .acceptance .earlier {
    margin-left: 21px;
  }
  .task {
    display: grid;
    gap: 4px;
    padding: 8px 10px;
    border-radius: 10px;
    background: var(--_accent-tint);
  }
  .task .buttons {
    flex-wrap: wrap;
  }
  .met {
    color: var(--_success-text);
  }
  .unmet,
  .too-long {
    color: var(--_danger-text);
  }
  /* Beside a plan the words need the whole width, so whose they are and the buttons go beneath. */
  @container (width < 320px) {
    .line {
      display: grid;
      grid-template-columns: auto minmax(0, 1fr) auto;
      place-items: center start;
      gap: 0;
    }
    .tick {
      align-self: start;
      margin: -2px 2px -2px -5px;
    }
    .words {
      display: contents;
    }
    .words > :first-child {
      grid-area: 1 / 2 / 2 / 4;
    }
    .source {
      grid-area: 2 / 2;
      white-space: normal;
    }
    .actions {
      grid-area: 2 / 3;
    }
  }

  .draft {
    padding: 2px 0;
  }
  .news p:not(:empty),
  .draft .notice,
  .buttons {
    margin-top: 4px;
    font-size: 12px;
  }
  .buttons {
    display: flex;
    justify-content: flex-end;
    gap: 4px;
  }

  .more {
    display: flex;
    flex-wrap: wrap;
    margin: 0 -6px;
  }
  .more button {
    gap: 2px;
  }
  .more:empty {
    display: none;
  }
  summary {
    width: fit-content;
    line-height: 24px;
    cursor: pointer;
  }
  /* An action high in a long record must not fail out of sight. */
  .content > .notice {
    position: sticky;
    bottom: 0;
    background: linear-gradient(var(--_danger-tint) 0 0) var(--_surface);
  }
  /* Out of the layout, but still there for a screen reader to follow. */
  .told:empty {
    position: absolute;
  }
`;
