import { css, html, type TemplateResult } from 'lit';
import type { Failure } from '../foundation/failure.js';
import { worded } from '../foundation/worded.js';
import type { CheckpointStrings } from './strings.js';

export const failureStyles = css`
  .with-action {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 4px 8px;
  }
  .with-action > .words {
    flex: 1 1 220px;
  }
`;

/** `what` is a sentence that says what did not happen. */
export function renderFailure(what: string, failure: Failure): TemplateResult {
  return html`<div class="words"><div role="alert">${worded(failure, what)}</div></div>`;
}

/** A request that failed, with a way to send it again. */
export function renderUnread(
  what: string,
  failure: Failure,
  strings: CheckpointStrings,
  tryAgain: () => unknown,
): TemplateResult {
  return html`
    <div class="notice error with-action dock-row">
      ${renderFailure(what, failure)}
      <button class="small" @click=${tryAgain}>${strings.tryAgain}</button>
    </div>
  `;
}
