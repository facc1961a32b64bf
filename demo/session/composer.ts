import { html, nothing, type TemplateResult } from 'lit';
import type { ChatApp } from '../machine/chat-app.js';
import { prompts } from '../script/prompts.js';
import { translator, type Language } from '../sections/exhibit.js';

export const COMPOSER_ID = 'composer';

/** Safari ends a composition before the key that ends it, and marks that key only by its code. */
// eslint-disable-next-line @typescript-eslint/no-deprecated
const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

const textBox = (): HTMLTextAreaElement => document.getElementById(COMPOSER_ID) as HTMLTextAreaElement;

export class Composer {
  /** The reply to the last slash command. */
  #said = '';

  constructor(
    private readonly app: ChatApp,
    private readonly update: () => void,
  ) {}

  render(language: Language): TemplateResult {
    const t = translator(language);
    const { current } = this.app.state;
    const isRunning = this.app.isRunning(current);
    const label = t('Message the agent', '给智能体发消息');
    const suggestion = (text: string): TemplateResult =>
      html`<button @click=${() => this.#submit(text)}>${text}</button>`;
    return html`
      <div class="composer">
        <p class="hint" role="status">${this.#said || nothing}</p>
        <div class="suggestions">${isRunning ? nothing : this.#suggested(language).map(suggestion)}</div>
        <div class="field">
          <textarea
            id=${COMPOSER_ID}
            rows="1"
            aria-label=${label}
            placeholder=${label}
            @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
          ></textarea>
          <button
            class=${isRunning ? '' : 'primary'}
            @click=${() => (isRunning ? this.app.stop(current) : this.#sendTyped())}
          >
            ${isRunning ? t('Stop', '停止') : t('Send', '发送')}
          </button>
        </div>
      </div>
    `;
  }

  /** The next request of the story, and one that brings a memory. */
  #suggested(language: Language): string[] {
    const { sessions, current } = this.app.state;
    const calls = sessions[current]?.messages.flatMap(({ tool_calls: made }) => made ?? []) ?? [];
    const did = (step: string): boolean => calls.some(({ id }) => id.startsWith(`${step}_`));
    const { investigate, plan, extend, remember } = prompts(language);
    if (!did('look')) return [investigate];
    if (!did('work')) return [plan];
    return [did('extend') ? [] : extend, did('remember') ? [] : remember].flat();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    this.#sendTyped();
  }

  #sendTyped(): void {
    const text = textBox().value.trim();
    if (text === '' || this.app.isRunning(this.app.state.current)) return;
    textBox().value = '';
    textBox().dispatchEvent(new Event('input', { bubbles: true }));
    void this.#submit(text);
  }

  async #submit(text: string): Promise<void> {
    textBox().focus();
    const said = await this.app.submit(this.app.state.current, text);
    this.#said = said?.text ?? '';
    this.update();
  }
}
