import {
  decodePlan,
  DEFAULT_MAX_PLAN_BYTES,
  KitError,
  type HostClient,
  type PlanDecisionEvent,
  type Verdict,
} from 'dsh-review-kit/elements';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { newId } from '../new-id.js';
import { planHistoryExhibits } from './plan-history-states.js';
import { planReviewExhibits } from './plans-states.js';
import type { Gallery, Language, Section } from './section.js';

const SESSION_KEY = 'dsh-review-kit-demo-session';
/** The sample that was sent back for revision, if one was. */
const REVISED_KEY = 'dsh-review-kit-demo-revised';
const SAMPLES: Record<Language, string> = { en: 'rate-limits.md', zh: 'rate-limits.zh.md' };

const en = {
  title: 'Review a plan',
  intro: 'A sample plan. Select some text, comment on it, then ask for a revision. Press ? in the panel for keys.',
  open: 'Open a Markdown file',
  showRevision: 'Show a prepared revision',
  startOver: 'Start over',
  closed: 'The review was closed without an answer.',
  reopen: 'Reopen the review',
  tooLarge: (name: string): string => `${name} is over the limit of ${DEFAULT_MAX_PLAN_BYTES} bytes.`,
  needsToken: 'Open the whole address that the server printed. Its token changes at each start.',
};

const strings: Record<Language, typeof en> = {
  en,
  zh: {
    title: '审阅计划',
    intro: '这是一份示例计划。选中文字并添加批注，然后要求修改。在面板中按 ? 查看快捷键。',
    open: '打开 Markdown 文件',
    showRevision: '查看预先准备的修订版',
    startOver: '重新开始',
    closed: '审阅已关闭，未作答复。',
    reopen: '重新打开审阅',
    tooLarge: (name) => `${name} 超过了 ${DEFAULT_MAX_PLAN_BYTES} 字节的上限。`,
    needsToken: '请打开服务启动时输出的完整地址，其中的令牌每次启动都会变化。',
  },
};

type Stage = 'open' | 'closed' | Verdict;

interface Plan {
  origin: 'sample' | 'revision' | 'own file';
  sessionId: string;
  path: string;
  heading: string;
  markdown: string;
}

function forgetSession(): void {
  for (const key of [SESSION_KEY, REVISED_KEY]) localStorage.removeItem(key);
}

/** Plays the agent. No model runs here, so its revision was written beforehand. */
class PlanReviewDemo {
  readonly #gallery: Gallery;
  readonly #client: HostClient;
  #language: Language;
  #plan: Plan | undefined;
  #stage: Stage = 'open';
  #problem: Error | undefined;
  /** Each opened file gets a new panel, because an answered one stays locked while its text is the same. */
  #filesOpened = 0;

  constructor(gallery: Gallery, client: HostClient) {
    this.#client = client;
    this.#gallery = gallery;
    this.#language = gallery.language;
    this.#show(this.#loadSample());
    // Switching plan review back on makes the sample readable again.
    document.addEventListener('settings-change', () => {
      if (!this.#plan) this.#show(this.#loadSample());
    });
  }

  render(): TemplateResult {
    this.#followLanguage();
    const text = strings[this.#language];
    const problem = this.#problem;
    const needsToken = problem instanceof KitError && problem.code === 'UNAUTHORIZED';
    const offersRevision = this.#plan?.origin === 'sample' && this.#stage === 'revise';
    return html`
      <div class="actions">
        ${offersRevision ? html`<button class="primary" @click=${() => this.#show(this.#loadSample())}>${text.showRevision}</button>` : nothing}
        <button @click=${() => document.getElementById('plan-file')?.click()}>${text.open}</button>
        <button @click=${() => this.#startOver()}>${text.startOver}</button>
        <input
          id="plan-file"
          type="file"
          accept=".md,.markdown,.mdown,.mkd,.mdx,.txt"
          hidden
          @change=${(event: Event) => this.#onFileChosen(event)}
        />
      </div>
      ${problem && html`<p class="problem" role="alert">${needsToken ? text.needsToken : problem.message}</p>`}
      ${this.#plan && (this.#stage === 'closed' ? this.#renderClosed(this.#plan) : keyed(this.#filesOpened, this.#renderPanel(this.#plan)))}
    `;
  }

  #renderPanel({ sessionId, path, heading, markdown }: Plan): TemplateResult {
    return html`
      <plan-review-panel
        .sessionId=${sessionId}
        .path=${path}
        .heading=${heading}
        .markdown=${markdown}
        @plan-decision=${(event: PlanDecisionEvent) => this.#onDecision(event)}
        @plan-close=${() => this.#enter('closed', '#reopen')}
      ></plan-review-panel>
    `;
  }

  #renderClosed({ sessionId }: Plan): TemplateResult {
    const { closed, reopen } = strings[this.#language];
    return html`
      <div class="box empty">
        <p>${closed}</p>
        <plan-draft-notice .sessionId=${sessionId}></plan-draft-notice>
        <button id="reopen" class="primary" @click=${() => this.#enter('open')}>${reopen}</button>
      </div>
    `;
  }

  #enter(stage: Stage, focus?: string): void {
    this.#stage = stage;
    this.#gallery.update();
    if (focus) document.querySelector<HTMLElement>(focus)?.focus();
  }

  /** Only an unanswered sample gives way to its translation. Each keeps its own draft. */
  #followLanguage(): void {
    if (this.#language === this.#gallery.language) return;
    this.#language = this.#gallery.language;
    if (this.#plan?.origin === 'sample' && this.#stage === 'open') this.#show(this.#loadSample());
  }

  /** A plan that cannot be had leaves the current one on screen. */
  #show(loading: Promise<Plan>): void {
    loading.then(
      (plan) => {
        this.#plan = plan;
        this.#problem = undefined;
        if (plan.origin === 'own file') this.#filesOpened++;
        this.#enter('open');
      },
      (error: unknown) => {
        this.#problem = error as Error;
        this.#gallery.update();
      },
    );
  }

  /** The session outlives a reload, so that the draft and the rounds do too. */
  async #loadSample(): Promise<Plan> {
    const sessionId = localStorage.getItem(SESSION_KEY) ?? `demo-${newId()}`;
    localStorage.setItem(SESSION_KEY, sessionId);
    const revised = localStorage.getItem(REVISED_KEY);
    const path = revised ?? SAMPLES[this.#language];
    const file = revised ? path.replace('.', '.revised.') : path;
    const { markdown } = await this.#client.get('plans/file', { path: file });
    return { origin: revised ? 'revision' : 'sample', sessionId, path, heading: '', markdown };
  }

  /** The name is the session, so the same file, edited and opened again, is the next round. */
  async #loadFile(file: File): Promise<Plan> {
    if (file.size > DEFAULT_MAX_PLAN_BYTES) throw new Error(strings[this.#language].tooLarge(file.name));
    const markdown = decodePlan(new Uint8Array(await file.arrayBuffer()), file.name);
    const sessionId = `demo-file-${file.name}`.slice(0, 200);
    return { origin: 'own file', sessionId, path: '', heading: file.name, markdown };
  }

  #startOver(): void {
    forgetSession();
    this.#show(this.#loadSample());
  }

  #onFileChosen(event: Event): void {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) this.#show(this.#loadFile(file));
    // Or choosing the same file again would raise no event.
    input.value = '';
  }

  #onDecision(event: PlanDecisionEvent): void {
    event.waitUntil(Promise.resolve());
    if (this.#plan?.origin === 'sample' && event.verdict === 'revise')
      localStorage.setItem(REVISED_KEY, this.#plan.path);
    else if (this.#plan?.origin !== 'own file') forgetSession();
    this.#enter(event.verdict);
  }
}

export const planReview: Section = {
  order: 10,
  exhibits: [...planReviewExhibits, ...planHistoryExhibits],
  events: ['plan-decision', 'plan-close'],
  strings,
  start(gallery, client) {
    const demo = new PlanReviewDemo(gallery, client);
    return () => demo.render();
  },
};
