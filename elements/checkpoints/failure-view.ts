import { css, html, type TemplateResult } from 'lit';
import type { Failure } from '../foundation/failure.js';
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
  details {
    color: var(--_text-muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  summary {
    width: fit-content;
    min-height: 24px;
    line-height: 24px;
    cursor: pointer;
  }
`;

/** What a failure of checkpoints means and what to do about it, from its code. */
export function wordFailure({ code }: Failure, strings: CheckpointStrings): string {
  return (code && strings.errors[code]) ?? strings.unknownError;
}

/** Raw detail, folded. Needs `failureStyles`. */
export function renderDetail(detail: string, strings: CheckpointStrings): TemplateResult {
  return html`<details>
    <summary>${strings.details}</summary>
    <span lang="en">${detail}</span>
  </details>`;
}

/** `what` is a sentence that says what did not happen. */
export function renderFailure(what: string, failure: Failure, strings: CheckpointStrings): TemplateResult {
  return html`
    <div class="words">
      <p role="alert">${what} ${wordFailure(failure, strings)}</p>
      ${renderDetail(failure.message, strings)}
    </div>
  `;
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
      ${renderFailure(what, failure, strings)}
      <button class="small" @click=${tryAgain}>${strings.tryAgain}</button>
    </div>
  `;
}
