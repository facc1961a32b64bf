import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { GoneSession } from '../../../host/contract/settings/gone-sessions.js';
import type { Language } from '../../foundation/language.js';
import { worded } from '../../foundation/worded.js';
import type { GoneSessionsController } from './gone-sessions-controller.js';
import type { SettingsStrings } from './strings.js';

interface GoneView {
  controller: GoneSessionsController;
  strings: SettingsStrings['gone'];
  language: Language;
}

function renderOpener(subject: string, label: string, sessionIds: string[], { controller }: GoneView): TemplateResult {
  const ask = ({ currentTarget }: Event): Promise<void> =>
    controller.ask({ subject, sessionIds, opener: currentTarget as HTMLElement });
  return html`<button class="small" aria-describedby=${subject} @click=${ask}>${label}</button>`;
}

function renderConfirmation(subject: string, { controller, strings }: GoneView): TemplateResult | typeof nothing {
  const { question } = controller;
  if (question?.subject !== subject) return nothing;
  const { isBusy } = controller.deletion;
  return html`
    <p class="notice error with-action" role="alert">
      <span>${strings.confirm(question.sessionIds.length)}</span>
      <button class="small" aria-disabled=${isBusy} @click=${() => controller.confirm(question)}>
        ${strings.deleteForGood}
      </button>
      <button class="small keep" ?disabled=${isBusy} @click=${() => controller.cancel(question)}>
        ${strings.cancel}
      </button>
    </p>
  `;
}

function renderSession({ sessionId, kinds, changedAt }: GoneSession, view: GoneView): TemplateResult {
  const { strings, language } = view;
  const subject = `gone-${sessionId}`;
  const time = new Date(changedAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  return html`
    <li>
      <div id=${subject}>
        <p>${kinds.map((kind) => strings.kinds[kind]).join(' · ')}</p>
        <p class="muted">${time} · <code>${sessionId}</code></p>
      </div>
      ${renderOpener(subject, strings.delete, [sessionId], view)} ${renderConfirmation(subject, view)}
    </li>
  `;
}

/** What is kept of deleted sessions. Nothing, while there are none. */
export function goneSessionsView(view: GoneView): TemplateResult | typeof nothing {
  const { strings } = view;
  const { list, deletion, deletedCount } = view.controller;
  const sessions = list.value?.sessions ?? [];
  if (sessions.length === 0 && deletedCount === 0 && !list.failure) return nothing;
  const allIds = sessions.map(({ sessionId }) => sessionId);
  const undeleted = deletion.failure && worded(deletion.failure, strings.deleteFailed);
  return html`
    <div class="row heading">
      <div>
        <h3 id="all-gone" tabindex="-1">${strings.title}</h3>
        <p class="muted">${strings.hint}</p>
      </div>
      ${sessions.length > 1 ? renderOpener('all-gone', strings.deleteAll, allIds, view) : nothing}
    </div>
    ${renderConfirmation('all-gone', view)}
    ${list.failure ? html`<p class="notice">${worded(list.failure, strings.listFailed)}</p>` : nothing}
    ${undeleted ? html`<p class="notice error" role="alert">${undeleted}</p>` : nothing}
    <p class="muted" role="status">${deletedCount > 0 ? strings.deleted(deletedCount) : nothing}</p>
    <ul class="gone">
      ${repeat(
        sessions,
        ({ sessionId }) => sessionId,
        (session) => renderSession(session, view),
      )}
    </ul>
  `;
}
