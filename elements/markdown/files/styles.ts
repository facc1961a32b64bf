import { css } from 'lit';
import { modalStyles } from '../../foundation/dialog-styles.js';
import { controls } from '../../foundation/theme.js';
import { codeColourStyles, invisibleStyles } from '../styles/code.js';

/** Links to files and pictures, inside a document. */
export const fileLinkStyles = css`
  a:not([href], [role]) {
    color: inherit;
  }
  a[role='link'] {
    text-decoration: underline;
    cursor: pointer;
  }
  .picture {
    display: block;
    max-width: 100%;
    max-height: 420px;
    margin: 0.3em 0;
    border-radius: 8px;
    /* Dark lines on a clear ground must show in the dark theme too. */
    background: #fff;
    outline: 1px solid var(--_border);
    cursor: zoom-in;
    -webkit-user-select: none;
    user-select: none;
  }
  .no-picture {
    display: block;
    width: fit-content;
    margin: 0.3em 0;
    padding: 6px 12px;
    border: 1px dashed var(--_border);
    border-radius: 8px;
    color: var(--_text-muted);
    font-size: var(--_small);
    -webkit-user-select: none;
    user-select: none;
  }
`;

const dialogStyles = css`
  dialog {
    width: min(100% - 24px, 920px);
    font-size: 14px;
    font-weight: 400;
  }
  .heading {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 12px;
    padding: 14px 14px 12px 20px;
    border-bottom: 1px solid var(--_border);
    overflow-wrap: anywhere;
  }
  h2 {
    padding: 0;
    line-height: 28px;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    font-size: 12px;
  }
  .content {
    padding: 10px 0;
    overflow: auto;
    overscroll-behavior: contain;
  }
  .content:focus-visible {
    border-radius: 0 0 19px 19px;
    outline-offset: -2px;
  }
  .state {
    display: grid;
    justify-items: center;
    gap: 10px;
    padding: 28px 20px;
    text-align: center;
  }
  img {
    display: block;
    max-width: calc(100% - 20px);
    margin: auto;
    background: #fff;
  }
  .content > .more {
    display: flex;
    margin: 4px auto;
  }
  .line {
    display: grid;
    grid-template-columns: calc(var(--_digits) + 32px) minmax(0, 1fr);
    padding-inline-end: 16px;
    font: 12.5px/20px var(--_font-code);
  }
  .line::before {
    content: attr(data-line);
    padding-inline-end: 14px;
    color: var(--_text-muted);
    text-align: end;
  }
  .line[aria-current] {
    background: var(--_accent-tint);
    box-shadow: inset 3px 0 var(--_accent);
  }
  code {
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
`;

export const viewerStyles = [controls, modalStyles, codeColourStyles, invisibleStyles, dialogStyles];
