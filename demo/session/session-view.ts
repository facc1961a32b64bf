import type { OpenAsk } from 'dsh-review-kit/chat';
import type { HostClient, SessionOpenEvent } from 'dsh-review-kit/elements';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { ChatApp } from '../machine/chat-app.js';
import { clientOf } from '../page-client.js';
import { translator, type Translate } from '../sections/exhibit.js';
import type { Gallery } from '../sections/section.js';
import { Composer, COMPOSER_ID } from './composer.js';
import { Guide } from './guide.js';
import { FileViewer, renderRequest } from './inspectors.js';
import { KeepAtEnd } from './keep-at-end.js';
import { renderTranscript } from './transcript.js';

const RETRY_MS = 500;

type Pane = 'conversation' | 'files' | 'request';

/** The page of one chat application. The kit's elements do all but the transcript and the composer. */
export class SessionView {
  readonly #client: HostClient;
  readonly #guide: Guide;
  readonly #composer: Composer;
  readonly #files: FileViewer;
  readonly #scroller = new KeepAtEnd();
  readonly #closing = new AbortController();
  #pane: Pane = 'conversation';
  #asks: OpenAsk[] = [];
  /** The opening is played out of sight. */
  #isReady = false;
  #lastRead = 0;

  constructor(
    readonly app: ChatApp,
    private readonly gallery: Gallery,
    private readonly startOver: () => void,
  ) {
    const update = (): void => gallery.update();
    this.#client = clientOf({ fetch: (request) => this.#serve(request) });
    this.#guide = new Guide(update);
    this.#composer = new Composer(app, update);
    this.#files = new FileViewer(update);
    void this.#follow();
  }

  /** Reads what the agent of the current session is waiting on, and renders. */
  async refresh(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    const read = ++this.#lastRead;
    const { asks } = await this.#client.get('chat/asks', { sessionId: this.app.state.current });
    if (read !== this.#lastRead) return;
    this.#asks = asks;
    this.#isReady ||= asks.length > 0 || !this.app.isRunning(this.app.state.current) || !this.app.isUntouched;
    this.gallery.update();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.app.close();
  }

  /** Undefined until there is something to show. */
  render(): TemplateResult | undefined {
    if (!this.#isReady) return undefined;
    const { language } = this.gallery;
    const t = translator(language);
    const sessionId = this.app.state.current;
    const hasPlan = this.#asks.some(({ plan }) => plan);
    return html`
      <review-kit-provider .client=${this.#client} @session-open=${(event: SessionOpenEvent) => this.#onOpen(event)}>
        ${this.#guide.render(this.app.state.reached, language)}
        <div class="window">
          ${this.#renderBar(sessionId, t)}
          <div class="panes ${hasPlan ? 'with-plan' : ''}" ?hidden=${this.#pane !== 'conversation'}>
            ${this.#renderConversation(sessionId, t)}
            <review-kit-dock .sessionId=${sessionId} composer=${COMPOSER_ID}></review-kit-dock>
            ${this.#composer.render(language)}
          </div>
          ${this.#pane === 'files' ? this.#files.render(this.app.files(), t) : nothing}
          ${this.#pane === 'request' ? renderRequest(this.app.requests.get(sessionId), t) : nothing}
        </div>
        <review-kit-dialogs></review-kit-dialogs>
      </review-kit-provider>
    `;
  }

  #renderBar(sessionId: string, t: Translate): TemplateResult {
    const show = (pane: Pane): void => {
      this.#pane = pane;
      this.gallery.update();
    };
    const tab = (pane: Pane, name: string): TemplateResult =>
      html`<button aria-current=${pane === this.#pane} @click=${() => show(pane)}>${name}</button>`;
    const options = Object.entries(this.app.state.sessions).map(
      ([id, { title }], index) =>
        html`<option value=${id} .selected=${id === sessionId}>${index + 1}. ${title}</option>`,
    );
    return html`
      <div class="title-bar">
        <select
          aria-label=${t('Session', '会话')}
          @change=${({ target }: Event) => this.app.open((target as HTMLSelectElement).value)}
        >
          ${options}
        </select>
        <p class="scripted">
          <b>${t('Scripted agent', '脚本智能体')}</b>
          ${t('No model is called, and nothing leaves this page.', '不调用任何模型，数据不会离开本页。')}
        </p>
        <button @click=${() => this.app.openNew()}>${t('New session', '新会话')}</button>
        <button id="start-over" @click=${this.startOver}>${t('Start over', '重新开始')}</button>
      </div>
      <div class="tool-bar">
        <nav class="tabs" aria-label=${t('Views', '视图')}>
          ${tab('conversation', t('Conversation', '对话'))} ${tab('files', t('Files', '文件'))}
          ${tab('request', t('Model input', '模型输入'))}
        </nav>
        <review-kit-toolbar .sessionId=${sessionId}></review-kit-toolbar>
      </div>
    `;
  }

  #renderConversation(sessionId: string, t: Translate): TemplateResult {
    const messages = this.app.state.sessions[sessionId]?.messages ?? [];
    const isWorking = this.app.isRunning(sessionId) && this.#asks.length === 0;
    this.#scroller.followFrom(`${sessionId} ${messages.findLastIndex(({ role }) => role === 'user')}`);
    const wasStopped = messages.length > 0 && !this.app.isRunning(sessionId) && messages.at(-1)?.role !== 'assistant';
    const state = (isWorking && t('Working…', '正在处理…')) || (wasStopped && t('Stopped', '已停止'));
    const empty = t(
      'A new session in the same project. The agent is given the memories that you wrote.',
      '同一项目中的新会话。智能体会收到你写入的记忆。',
    );
    return html`
      <div
        class="transcript"
        tabindex="0"
        role="group"
        aria-label=${t('Messages', '消息')}
        ${ref(this.#scroller.attach)}
      >
        <div>
          ${messages.length === 0 ? html`<p class="blank">${empty}</p>` : renderTranscript(sessionId, messages, t)}
          <p class="call working" role="status">${state || nothing}</p>
        </div>
      </div>
    `;
  }

  #onOpen(event: SessionOpenEvent): void {
    this.#pane = 'conversation';
    this.app.open(event.detail.sessionId);
    event.waitUntil(this.refresh());
  }

  /** What the visitor asks of the host tells the guide how far they have come. */
  async #serve(request: Request): Promise<Response> {
    const response = await this.app.fetch(request);
    if (request.method === 'POST' && response.ok) this.app.reach(request.url.split('review-kit/')[1] ?? '');
    return response;
  }

  /** Only the host knows when a question opens, and when a restore has changed the files. */
  async #follow(): Promise<void> {
    let after: string | undefined;
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        ({ cursor: after } = await this.#client.get('changes', { after }, signal));
        await this.refresh();
      } catch {
        // A held request times out in a tab that has slept.
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}
