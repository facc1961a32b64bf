import { html, nothing, type TemplateResult } from 'lit';
import { worded } from '../../foundation/worded.js';
import type { FeedbackSession } from '../session.js';
import type { FeedbackStrings } from '../strings.js';

/** What the element has to say beside the session's own notices. */
export interface OwnNotices {
  /** Why something that the person asked for was not done. */
  problem?: TemplateResult | undefined;
  status?: unknown;
}

export function renderNotice(
  text: unknown,
  tone: '' | 'error' | 'info' = '',
  actions: unknown = nothing,
): TemplateResult {
  return html`<div class="notice ${tone}"><span>${text}</span>${actions}</div>`;
}

function renderSendProblem({ sender, draft }: FeedbackSession, strings: FeedbackStrings): TemplateResult | undefined {
  const { outcome, failure } = sender;
  if (failure) return renderNotice(worded(failure, strings.sendFailed), 'error');
  // A refusal goes away by itself once its cause has.
  return outcome?.kind === 'needsFeedback' && !draft.hasFeedback ? renderNotice(strings.needsFeedback) : undefined;
}

/** How sending went, and whether the draft is safe. */
export function renderNotices(
  session: FeedbackSession,
  strings: FeedbackStrings,
  own: OwnNotices = {},
): TemplateResult {
  const { sender, draft, subject } = session;
  const { risk } = draft;
  const problem = own.problem ?? renderSendProblem(session, strings);
  const last = subject.rounds.at(-1);
  const state = last && subject.progressOf?.(last)?.state;
  const isOver = subject.wasWithdrawn === true || state === 'answered' || state === 'interrupted';
  const isSent = sender.outcome?.kind === 'sent' && !isOver && (sender.isLocked || !draft.hasFeedback);
  return html`
    <div class="notices" role=${problem ? 'alert' : nothing}>${problem}</div>
    <div class="notices" role="status">
      ${sender.isSending ? html`<span class="visually-hidden">${strings.sending}</span>` : nothing}
      ${isSent ? renderNotice(strings.sent, 'info') : nothing}
      ${subject.wasWithdrawn && draft.hasFeedback ? renderNotice(strings.withdrawn) : nothing}
      ${risk ? renderNotice(strings.risks[risk], risk === 'pageOnly' ? 'error' : '') : nothing} ${own.status}
    </div>
  `;
}
