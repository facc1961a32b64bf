import { css } from 'lit';

const frame = css`
  :host {
    display: block;
    height: var(--review-kit-panel-height, min(80vh, 760px));
  }
  .frame {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    width: 100%;
    height: 100%;
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 20px;
    outline: none;
    background: var(--_surface);
    color: inherit;
    box-shadow: var(--_shadow);
  }
  .frame[popover] {
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    -webkit-app-region: no-drag;
  }
  :host([fills-page]) {
    height: 100dvh;
  }
  :host([fills-page]) .frame {
    border: 0;
    border-radius: 0;
    box-shadow: none;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  .header {
    display: flex;
    align-items: center;
    gap: 8px 10px;
    padding: 12px 12px 8px 20px;
  }
  .titles {
    flex: 1;
    min-width: 0;
  }
  .title {
    display: flex;
    align-items: center;
    gap: 8px;
    font-size: 15px;
    font-weight: 600;
    white-space: nowrap;
  }
  .subtitle {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .decisions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 6px;
    max-width: 70%;
  }
  .decisions button {
    overflow-wrap: anywhere;
  }
  .refused {
    color: var(--_text-muted);
  }
  .window {
    display: flex;
  }

  .notices .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    margin: 0 12px 6px;
  }
  .notices .notice > span {
    flex: 1 1 240px;
  }

  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 0 12px 6px;
    border-bottom: 1px solid var(--_border);
    font-size: 12px;
  }
  .toolbar select {
    min-height: 28px;
    padding: 0 4px;
    border-color: var(--_border);
    font-size: 12px;
  }
  .section {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .views,
  .stepper {
    display: flex;
    align-items: center;
  }
  .views {
    border-radius: 14px;
    background: var(--_hover);
  }
  .views [aria-pressed='true'] {
    border-color: var(--_border);
    background: var(--_surface);
    color: var(--_text);
  }
  .stepper > span {
    margin-left: 4px;
  }
  .keys {
    margin-left: auto;
  }

  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    height: 20px;
    padding: 0 7px;
    border-radius: 10px;
    background: var(--_hover);
    color: var(--_text-muted);
    font-size: 11px;
    font-weight: 500;
    white-space: nowrap;
  }
  .badge svg.icon {
    width: 12px;
    height: 12px;
    stroke-width: 1.7;
  }
  .badge.changed {
    background: var(--_success-tint);
    color: var(--_success-text);
  }
  .badge.removed {
    background: var(--_accent-tint);
    color: var(--_accent-text);
  }
  .badge.unchanged,
  .badge.own {
    background: var(--_warning-tint);
    color: var(--_warning-text);
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .scroller,
  .cards,
  .outline,
  .help {
    overflow: hidden auto;
    overscroll-behavior: contain;
    scrollbar-width: thin;
  }
`;

const sheet = css`
  .scroller {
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
    user-select: none;
  }
`;

const rail = css`
  .rail {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(240px, 27cqi, 340px);
    min-height: 0;
    border-left: 1px solid var(--_border);
    font-size: 13px;
  }
  .cards {
    flex: 1;
    min-height: 0;
    padding: 10px 10px 2px;
  }
  .hint {
    margin: 4px 4px 12px;
    font-size: 12px;
  }
  .rail-title {
    margin: 10px 4px 6px;
    color: var(--_text-muted);
    font-size: 12px;
    font-weight: 600;
  }
  .card {
    margin-bottom: 8px;
    padding: 4px 10px 10px;
    border: 1px solid var(--_border);
    border-radius: 12px;
  }
  /* Keeps a keystroke in one card from laying out or painting the others. */
  .card:not(.active) {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 96px;
  }
  .card.active {
    border-color: var(--_accent);
  }
  .earlier .card {
    padding-bottom: 6px;
  }
  .card-head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    min-height: 28px;
    padding-block: 2px;
    font-size: 12px;
  }
  .card-head button.icon {
    margin: 0 -6px 0 0;
  }
  .kind {
    font-weight: 600;
    white-space: nowrap;
  }
  .place {
    flex: 1;
    white-space: nowrap;
  }
  button.quote {
    display: block;
    width: 100%;
    min-height: 24px;
    padding: 0 0 0 8px;
    border: 0;
    border-left: 2px solid var(--_warning);
    border-radius: 0;
    color: var(--_text-muted);
    font-size: 12px;
    text-align: start;
  }
  .quote span {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  .earlier button.quote {
    border-color: var(--_border);
  }
  :is(.card.delete, .card.replace) .quote span {
    text-decoration: line-through;
  }
  .words {
    margin: 6px 0 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .editor {
    margin-top: 8px;
  }
  /* A box of its own size stops a keystroke's layout from reaching the list of cards. */
  .editor textarea {
    contain: strict;
    height: calc(3lh + 14px);
  }
  .card-actions {
    display: flex;
    justify-content: flex-end;
    gap: 4px;
    margin-top: 6px;
  }
  .editor .notice {
    margin: 6px 0 0;
    padding-inline: 8px;
    font-size: 12px;
  }
  .other-draft {
    margin-bottom: 8px;
    padding: 8px 10px 4px;
    border: 1px dashed var(--_border);
    border-radius: 12px;
    font-size: 12px;
  }
  .other-draft .card-actions {
    flex-wrap: wrap;
    margin-top: 2px;
  }
  .overrule {
    margin-bottom: 6px;
  }
  .overall {
    padding: 8px 10px 10px;
  }
  .overall textarea {
    max-height: 30vh;
  }
  .copy {
    margin: 4px 0 -4px;
  }
  .removed-notice {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 0 0 6px 4px;
    font-size: 12px;
  }
`;

const layers = css`
  .outline {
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

  .help {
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

const widths = css`
  @container (width >= 1100px) {
    .outline {
      position: static;
      flex: none;
      width: 240px;
      box-shadow: none;
    }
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
    .header {
      flex-wrap: wrap;
      padding: 10px 8px 8px 14px;
    }
    .decisions {
      order: 1;
      width: 100%;
      max-width: none;
      padding-right: 4px;
    }
    .decisions button {
      flex: auto;
      padding: 0 8px;
    }
    .toolbar {
      gap: 4px;
      padding-inline: 8px;
    }
    .body {
      flex-direction: column;
    }
    .sheet {
      padding: 12px 30px 40px 28px;
    }
    .marker {
      right: 3px;
    }
    .rail {
      width: auto;
      max-height: 50%;
      border-top: 1px solid var(--_border);
      border-left: 0;
    }
    .rail:has(.editor) {
      max-height: 70%;
    }
    .cards {
      flex: 0 1 auto;
      padding-block: 6px 0;
    }
    .hint {
      margin-block: 0 2px;
    }
    .overall {
      display: grid;
      grid-template-columns: 1fr auto;
      align-items: center;
      padding-top: 4px;
    }
    .overall > div {
      grid-column: 1 / -1;
    }
    .overall textarea:not(:focus) {
      height: 34px;
    }
    .copy {
      margin: 0;
    }
  }
`;

export const panelStyles = [frame, sheet, rail, layers, widths];
