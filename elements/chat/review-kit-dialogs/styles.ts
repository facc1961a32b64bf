import { css } from 'lit';

export const dialogsStyles = css`
  :host {
    display: contents;
  }
  dialog {
    width: min(100% - 48px, 1080px);
    max-width: none;
    height: calc(100% - 48px);
    max-height: 860px;
    padding: 0;
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 20px;
    outline: none;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: #0000003d;
  }
  dialog:has(> change-review-panel) {
    width: min(100% - 48px, 1800px);
    max-height: none;
  }
  dialog:has(> plan-list) {
    width: min(100% - 48px, 560px);
    height: fit-content;
  }
  dialog:has(> reviews-page, > .settings) {
    width: min(100% - 48px, 828px);
  }
  dialog > :is(plan-review-panel, reviews-page, .settings) {
    height: 100%;
  }
  plan-list {
    max-height: calc(100dvh - 50px);
  }
  .settings {
    padding: 20px 24px;
    overflow: auto;
  }
  .close {
    position: absolute;
    inset-block-start: 14px;
    inset-inline-end: 16px;
    z-index: 1;
    border-radius: 14px;
    background: var(--_surface);
  }
  restore-recovery {
    position: fixed;
    top: 56px;
    inset-inline: 0;
    z-index: 10;
    width: min(100% - 24px, 460px);
    margin: auto;
  }
  @media (width < 720px), (height < 520px) {
    dialog:is(#page, #view) {
      width: 100%;
      height: 100%;
      max-height: none;
      border: 0;
      border-radius: 0;
    }
  }
`;
