import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { translator, type Language } from '../sections/exhibit.js';
import type { Gallery } from '../sections/section.js';
import { SessionView } from './session-view.js';

/** The playable session: loads the application, and starts it over. */
export class SessionPage {
  #view: SessionView | undefined;
  #language: Language;
  #starting: Promise<void> = Promise.resolve();
  #failure: string | undefined;
  #wantsFocus = false;

  constructor(private readonly gallery: Gallery) {
    this.#language = gallery.language;
    this.#begin('resume');
  }

  /** An untouched session is played again in the new language. Any other goes on in it. */
  followLanguage(): void {
    if (this.#language === this.gallery.language) return;
    this.#language = this.gallery.language;
    if (this.#view?.app.isUntouched ?? true) this.#begin('start');
  }

  render(): TemplateResult {
    const t = translator(this.gallery.language);
    const session = this.#view?.render();
    if (session && this.#wantsFocus) queueMicrotask(() => this.#focus());
    const waiting = html`<p class="blank" role="status">${t('Starting the session…', '正在启动会话…')}</p>`;
    const failed = html`
      <div class="box empty" role="alert">
        <p>${t('The session could not start.', '会话未能启动。')}</p>
        <p class="hint">${this.#failure}</p>
        <button class="primary" @click=${() => this.#begin('start')}>${t('Start over', '重新开始')}</button>
      </div>
    `;
    return html`<main class="session">${keyed(this.#view, session ?? (this.#failure ? failed : waiting))}</main>`;
  }

  #focus(): void {
    this.#wantsFocus = false;
    document.getElementById('start-over')?.focus();
  }

  #startOver(): void {
    this.#wantsFocus = true;
    this.#begin('start');
  }

  /** One at a time, because each takes over the page's one disk. */
  #begin(how: 'resume' | 'start'): void {
    this.#starting = this.#starting
      .then(() => this.#replace(how))
      .catch((error: unknown) => {
        this.#failure = String(error);
        this.gallery.update();
      });
  }

  async #replace(how: 'resume' | 'start'): Promise<void> {
    const { gallery } = this;
    const old = this.#view;
    this.#view = undefined;
    this.#failure = undefined;
    gallery.update();
    await old?.close();
    const { ChatApp } = await import('../machine/chat-app.js');
    const app = await ChatApp[how]({ language: () => gallery.language, onChange: () => void this.#view?.refresh() });
    this.#view = new SessionView(app, gallery, () => this.#startOver());
  }
}
