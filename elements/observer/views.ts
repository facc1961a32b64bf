import { css, html, nothing, type TemplateResult } from 'lit';
import type { ObserverFailure } from '../../host/contract/observer/index.js';
import type { Failure } from '../foundation/failure.js';
import { worded } from '../foundation/worded.js';
import { observerStrings } from './strings.js';

export type View = TemplateResult | typeof nothing;

export const sharedStyles = css`
  p,
  ul,
  figure,
  blockquote {
    margin: 0;
    padding: 0;
    overflow-wrap: anywhere;
  }
  h2 {
    margin: 0;
    font-size: 14px;
    font-weight: 500;
  }
  .fine,
  table,
  figcaption {
    color: var(--_text-muted);
    font-size: 12px;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
  .bar > :first-child:not(button) {
    flex: 1 1 auto;
  }
  figure {
    padding-left: 10px;
    border-left: 2px solid var(--_border);
    font-size: 13px;
  }
  markdown-view {
    --review-kit-text-size: 13px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  tr > :first-child {
    text-align: left;
  }
  th {
    padding: 0;
    font-weight: 400;
  }
  td {
    padding: 2px 0 2px 8px;
    color: var(--_text);
    white-space: nowrap;
  }
  summary {
    position: relative;
    padding-right: 20px;
    list-style: none;
    cursor: pointer;
  }
  details:not(.raw) > summary::after {
    content: '';
    position: absolute;
    top: 6px;
    right: 4px;
    width: 6px;
    height: 6px;
    border: solid var(--_text-muted);
    border-width: 0 1px 1px 0;
    rotate: 45deg;
  }
  details[open]:not(.raw) > summary::after {
    top: 9px;
    rotate: 225deg;
  }
`;

export const bulb = html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
  <path d="M5.8 11.5C5.8 9.7 3.4 9 3.4 6.2a4.6 4.6 0 0 1 9.2 0c0 2.8-2.4 3.5-2.4 5.3zM6.4 14.2h3.2" />
</svg>`;

/** The detail of an `error` is the provider's own. That of an unreadable reply is the reply, which has its own place. */
export function modelFailure({ kind, detail }: ObserverFailure): Failure {
  const words = { en: observerStrings.en.failures[kind], zh: observerStrings.zh.failures[kind] };
  return { message: kind === 'error' ? detail : '', words };
}

export function renderError(lead: string, failure: Failure | undefined, action: View = nothing): View {
  return failure ? html`<p class="notice error" role="alert">${worded(failure, lead)} ${action}</p>` : nothing;
}
