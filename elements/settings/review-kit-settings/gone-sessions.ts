import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { messageOf } from '../../../host/contract/errors.js';
import type { GoneSession } from '../../../host/contract/settings/gone-sessions.js';
import { forgetBrowserDrafts } from '../../feedback/draft-storage.js';
import type { Language } from '../../foundation/language.js';
import { LiveController } from '../../foundation/live-controller.js';
import { forgetSentRounds } from '../../plans/round-outbox.js';
import type { SettingsStrings } from './strings.js';

/** The part of Settings that lists what is kept of deleted sessions, and deletes it once the person has confirmed. */
export class GoneSessions {
  readonly #host: ReactiveElement;
  readonly #live: LiveController<'gone-sessions'>;
  /** What the open confirmation is about. A session that is listed later is no part of it. */
  #asked: { trigger: string; sessionIds: string[] } | undefined;
  #isDeleting = false;
  #deletedCount = 0;
  #failure: string | undefined;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#live = new LiveController(host, 'gone-sessions', () => ({}));
  }

  render(strings: SettingsStrings['gone'], language: Language): TemplateResult | typeof nothing {
    const { value, error } = this.#live.reading;
    const sessions = value?.sessions ?? [];
    if (sessions.length === 0 && this.#deletedCount === 0 && error === undefined) return nothing;
    const row = ({ sessionId, kinds, changedAt }: GoneSession): TemplateResult => html`
      <li>
        <div id="gone-${sessionId}">
          <p>${kinds.map((kind) => strings.kinds[kind]).join(' · ')}</p>
          <p class="muted">
            ${new Date(changedAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })} ·
            <code>${sessionId}</code>
          </p>
        </div>
        ${this.#renderTrigger(`gone-${sessionId}`, strings.delete, [sessionId])}
        ${this.#renderConfirmation(`gone-${sessionId}`, strings)}
      </li>
    `;
    const allIds = sessions.map(({ sessionId }) => sessionId);
    return html`
      <div class="row heading">
        <div>
          <h3 id="all-gone" tabindex="-1">${strings.title}</h3>
          <p class="muted">${strings.hint}</p>
        </div>
        ${sessions.length > 1 ? this.#renderTrigger('all-gone', strings.deleteAll, allIds) : nothing}
      </div>
      ${this.#renderConfirmation('all-gone', strings)}
      ${error === undefined ? nothing : html`<p class="notice">${strings.listFailed(error)}</p>`}
      ${this.#failure === undefined ? nothing : html`<p class="notice error" role="alert">${strings.deleteFailed(this.#failure)}</p>`}
      <p class="muted" role="status">${this.#deletedCount > 0 ? strings.deleted(this.#deletedCount) : nothing}</p>
      <ul class="gone">
        ${sessions.map(row)}
      </ul>
    `;
  }

  /** `trigger` is the id of the text that says what the button deletes. */
  #renderTrigger(trigger: string, label: string, sessionIds: string[]): TemplateResult {
    const ask = (): Promise<void> => {
      this.#asked = { trigger, sessionIds };
      return this.#focus('.keep');
    };
    return html`<button class="small" data-trigger=${trigger} aria-describedby=${trigger} @click=${ask}>
      ${label}
    </button>`;
  }

  #renderConfirmation(trigger: string, strings: SettingsStrings['gone']): TemplateResult | typeof nothing {
    if (this.#asked?.trigger !== trigger) return nothing;
    const { sessionIds } = this.#asked;
    const keep = (): Promise<void> => {
      this.#asked = undefined;
      return this.#focus(`[data-trigger="${CSS.escape(trigger)}"]`);
    };
    return html`
      <p class="notice error with-action" role="alert">
        <span>${strings.confirm(sessionIds.length)}</span>
        <button class="small" aria-disabled=${this.#isDeleting} @click=${() => this.#delete(sessionIds)}>
          ${strings.deleteForGood}
        </button>
        <button class="small keep" ?disabled=${this.#isDeleting} @click=${keep}>${strings.cancel}</button>
      </p>
    `;
  }

  async #delete(sessionIds: string[]): Promise<void> {
    if (this.#isDeleting) return;
    this.#isDeleting = true;
    this.#failure = undefined;
    this.#host.requestUpdate();
    try {
      await this.#live.client?.post('gone-sessions/delete', { sessionIds });
      this.#deletedCount += sessionIds.length;
      forgetSentRounds(sessionIds);
      await forgetBrowserDrafts(sessionIds);
    } catch (error) {
      this.#failure = messageOf(error);
    }
    await this.#live.refresh();
    this.#isDeleting = false;
    this.#asked = undefined;
    await this.#focus('#all-gone');
  }

  async #focus(selector: string): Promise<void> {
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    this.#host.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }
}
