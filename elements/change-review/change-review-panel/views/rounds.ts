import { html, nothing, type TemplateResult } from 'lit';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { Outcome } from '../../../feedback/placed.js';
import { renderProgress } from '../../../feedback/views/answers.js';
import { renderSentNote } from '../../../feedback/views/cards.js';
import { icon } from '../../../foundation/icons.js';
import { idOfRound } from '../controllers/outcomes.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';
import { renderClampedAnswer, renderResolve, showsAnswer } from './cards.js';

const OUTCOMES: readonly Outcome[] = ['unchanged', 'changed', 'applied', 'removed', 'waiting'];

/** A round's overall note, and the answer unless a comment's card already shows it. */
function renderRound(model: PanelModel, round: Round, index: number, strings: PanelStrings): unknown {
  const { subject, session, outcomes, source } = model;
  const { note = '', comments = [] } = round.feedback ?? {};
  const id = idOfRound(round);
  const isLast = index === subject.rounds.length - 1;
  const hasNote = note.trim() !== '' && (outcomes.showsResolved || !outcomes.resolved.has(id));
  const progress = subject.progressOf(round);
  const isOnCard = !hasNote && comments.some((comment) => showsAnswer(model, comment, progress?.answer ?? ''));
  const isWorthSaying = progress && (progress.state !== 'answered' || (progress.answer && !isOnCard));
  if (!hasNote && !(isLast && isWorthSaying)) return nothing;
  const said = progress?.answer ? renderClampedAnswer(progress.answer, strings) : renderProgress(progress, strings);
  const resolve = source.isWaiting(round) ? nothing : renderResolve(model, id, strings);
  return html`
    <div class="round">
      <div class="rail-title">${strings.earlier(index + 1)}</div>
      ${
        hasNote
          ? html`<ul class="earlier">
              ${renderSentNote(session, note, strings, resolve)}
            </ul>`
          : nothing
      }
      ${isWorthSaying ? said : nothing}
    </div>
  `;
}

export function renderRounds(model: PanelModel, strings: PanelStrings): unknown[] {
  return model.subject.rounds.map((round, index) => renderRound(model, round, index, strings));
}

/** What became of the sent comments, with a way to each of them. */
export function renderOutcomes(model: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  const { outcomes, session } = model;
  const { open, ignored, resolvedCount } = outcomes;
  if (open.length + resolvedCount === 0) return nothing;
  const tally = (outcome: Outcome): unknown => {
    const count = open.filter(({ status }) => status === outcome).length;
    const next = (): Promise<void> =>
      session.stepComment(
        1,
        ({ status, comment }) => status === outcome && model.subject.roundOf(comment) !== undefined,
      );
    if (count === 0) return nothing;
    return html`<button class="quiet tally" @click=${next}>
      <span class="badge ${outcome}">${icon(outcome)}${strings.tally(count, strings.statuses[outcome])}</span>
    </button>`;
  };
  const resolved = html`
    <label class="check">
      <input type="checkbox" .checked=${outcomes.showsResolved} @change=${() => outcomes.toggleResolved()} />
      ${strings.showResolved(resolvedCount)}
    </label>
  `;
  // With anything else in the draft, one press would send more than it says.
  const mayResend = ignored.length > 0 && !session.draft.hasFeedback && !session.sender.isLocked;
  const resend = html`<button class="small" @click=${() => outcomes.resendIgnored()}>
    ${strings.resendIgnored(ignored.length)}
  </button>`;
  return html`
    <div class="outcomes" role="group" aria-label=${strings.outcomes}>
      <span class="muted">${strings.outcomes}</span>${OUTCOMES.map(tally)}
      <span class="outcome-actions">${resolvedCount > 0 ? resolved : nothing}${mayResend ? resend : nothing}</span>
    </div>
  `;
}
