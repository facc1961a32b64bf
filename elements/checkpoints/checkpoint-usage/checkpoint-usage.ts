import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { GetRoutes } from '../../../host/contract/api.js';
import type { ProjectUsage } from '../../../host/contract/checkpoints/turns.js';
import { spelledOut } from '../../markdown/code/visible-text.js';
import { ActionController } from '../../foundation/action-controller.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { LONG_TIMEOUT_MS } from '../../foundation/host-client.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { projectName } from '../../foundation/project-name.js';
import { QueryController } from '../../foundation/query-controller.js';
import { CheckpointsClearEvent } from '../events.js';
import { failureStyles, renderFailure, renderUnread } from '../failure-view.js';
import { sizeOf, usageStrings, type UsageStrings } from './strings.js';
import { usageStyles } from './styles.js';

type Usage = GetRoutes['checkpoints/usage']['output'];

/**
 * The disk that each project's checkpoints use, with a way to clear them. It says when checkpoints are paused.
 *
 * @tag checkpoint-usage
 * @fires {CheckpointsClearEvent} checkpoints-clear - The person confirmed, and `usage` was set.
 */
export class CheckpointUsage extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, failureStyles, usageStyles];

  /** The projects and the limit, in place of the host's. */
  @property({ attribute: false }) usage: { projects: ProjectUsage[]; maxBytes: number; isPaused: boolean } | undefined;

  /** The project that an open confirmation is about, and the button that asked. */
  @state() private question: { root: string; opener: HTMLElement } | undefined;
  @state() private clearedRoot: string | undefined;

  @query('.keep') private readonly keepButton!: HTMLElement | null;
  @query('.total') private readonly total!: HTMLElement | null;

  readonly #usage = new QueryController(this, 'checkpoints/usage', {
    input: () => ({}),
    given: () => this.usage,
    isVolatile: true,
  });
  readonly #clearing = new ActionController(this);

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(usageStrings);
    const { value, failure, isLoading } = this.#usage;
    if (isLoading) return html`<p class="muted" role="status">${strings.loading}</p>`;
    return html`
      ${failure ? renderUnread(strings.unread, failure, strings, () => this.#usage.refresh()) : nothing}
      ${value ? this.#renderUsage(value, strings) : nothing}
    `;
  }

  #renderUsage({ projects, maxBytes, isPaused }: Usage, strings: UsageStrings): TemplateResult {
    const used = projects.reduce((sum, { bytes }) => sum + bytes, 0);
    const total = projects.length > 0 ? strings.total(sizeOf(used), sizeOf(maxBytes)) : strings.empty;
    const cleared = this.clearedRoot && strings.cleared(spelledOut(projectName(this.clearedRoot, [])));
    const largestFirst = [...projects].sort((a, b) => b.bytes - a.bytes);
    return html`
      <p class="total muted" role="status" tabindex="-1">${cleared} ${total}</p>
      ${isPaused ? html`<p class="notice" role="alert">${strings.paused}</p>` : nothing}
      <ul>
        ${repeat(
          largestFirst,
          ({ root }) => root,
          (project, index) => this.#renderProject(project, `project-${index}`, strings),
        )}
      </ul>
    `;
  }

  #renderProject({ root, bytes, turns, lastUsedAt }: ProjectUsage, id: string, strings: UsageStrings): TemplateResult {
    const day = new Date(lastUsedAt).toLocaleDateString(this.language, { dateStyle: 'medium' });
    const failure = this.#clearing.failureOf(root);
    return html`
      <li>
        <div id=${id}>
          <p class="name"><bdi>${spelledOut(projectName(root, []))}</bdi></p>
          <p class="muted">
            <code dir="ltr">${spelledOut(root)}</code> · ${strings.turns(turns)} · <span class="day">${day}</span>
          </p>
        </div>
        <span class="size">${sizeOf(bytes)}</span>
        <button class="small" aria-describedby=${id} @click=${(event: Event) => this.#ask(root, event)}>
          ${strings.clear}
        </button>
        ${this.question?.root === root ? this.#renderConfirmation(root, strings) : nothing}
        ${failure ? html`<div class="notice error">${renderFailure(strings.failed, failure)}</div>` : nothing}
      </li>
    `;
  }

  #renderConfirmation(root: string, strings: UsageStrings): TemplateResult {
    const isBusy = this.#clearing.isBusyWith(root);
    return html`
      <div class="notice error with-action">
        <p class="words" role="alert">${strings.confirm}</p>
        <button class="small" aria-disabled=${isBusy} @click=${() => this.#clear(root)}>${strings.clearForGood}</button>
        <button class="small keep" ?disabled=${isBusy} @click=${() => this.#cancel()}>${strings.cancel}</button>
      </div>
    `;
  }

  #ask(root: string, { currentTarget }: Event): void {
    this.question = { root, opener: currentTarget as HTMLElement };
    this.#clearing.clearFailure(root);
    void focusAfterUpdate(this, () => this.keepButton);
  }

  #cancel(): void {
    this.question?.opener.focus();
    this.question = undefined;
  }

  async #clear(root: string): Promise<void> {
    if (this.#clearing.isBusyWith(root)) return;
    const isCleared = await this.#clearing.run(() => this.#send(root), root);
    if (isCleared) this.clearedRoot = root;
    if (this.question?.root !== root) return;
    this.#cancel();
    if (isCleared) await focusAfterUpdate(this, () => this.total);
  }

  async #send(root: string): Promise<void> {
    const { client } = this.#usage;
    if (client) {
      // After a failure too, some may have gone.
      await client.post('checkpoints/clear', { root }, LONG_TIMEOUT_MS).finally(() => this.#usage.refresh());
      return;
    }
    await dispatchAndWait(this, new CheckpointsClearEvent({ root }));
    this.usage &&= { ...this.usage, projects: this.usage.projects.filter((project) => project.root !== root) };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'checkpoint-usage': CheckpointUsage;
  }
}
