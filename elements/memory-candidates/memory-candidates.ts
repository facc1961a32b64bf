import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { messageOf } from '../../host/contract/errors.js';
import { IMPORTED_CANDIDATES } from '../../host/contract/imports.js';
import type { Offer, OfferResult } from '../../host/contract/memory.js';
import { dockRowStyles } from '../foundation/dock-styles.js';
import { iconButton } from '../foundation/icons.js';
import { KitElement } from '../foundation/kit-element.js';
import { LiveController } from '../foundation/live-controller.js';
import { MemoryAnswerEvent } from '../reviewing/events.js';
import { projectName } from '../reviewing/lists.js';
import { memoryStrings, problemOf, type MemoryStrings } from '../reviewing/memory-strings.js';
import { Choices, type Choice } from './choices.js';
import { candidateStyles } from './styles.js';

const CONFIRMATION_MS = 6000;

const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

/**
 * Offers the memories that a review proposed, until the person answers. Shows nothing while there are none.
 *
 * @tag memory-candidates
 * @csspart card - The card that holds the candidates.
 * @fires {MemoryAnswerEvent} memory-answer - The person wrote some, all or none.
 */
export class MemoryCandidates extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, candidateStyles];

  /** The session. With a provided host, the candidates are the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The candidates, in place of the host's. Answering clears it. */
  @property({ attribute: false }) offer: Offer | undefined;

  @state() private isFolded = false;
  @state() private isSending = false;
  @state() private failure: string | undefined;
  @state() private result: OfferResult | undefined;

  readonly #live = new LiveController(this, 'memory-candidates');
  #open: { reviewId: string; choices: Choices } | undefined;

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(memoryStrings);
    const { value, error } = this.#live.reading;
    const offer = this.offer ?? value?.offer;
    if (this.result) return this.#renderResult(this.result, strings);
    if (offer) return this.#renderOffer(offer, strings);
    // While the host is unreachable as a whole, DSH says so itself.
    const isWorthSaying = error !== undefined && this.#live.reading.code !== 'HOST_UNREACHABLE';
    return isWorthSaying
      ? html`<div class="dock-row notice error" role="alert"><p class="words">${strings.offerFailed(error)}</p></div>`
      : nothing;
  }

  /** Shown outside any session, where "this project" would mean nothing. */
  get #isImported(): boolean {
    return this.sessionId === IMPORTED_CANDIDATES;
  }

  #choicesFor(offer: Offer): Choices {
    if (this.#open?.reviewId !== offer.reviewId) this.#open = { reviewId: offer.reviewId, choices: new Choices(offer) };
    return this.#open.choices;
  }

  #renderOffer(offer: Offer, strings: MemoryStrings): TemplateResult {
    const { items } = this.#choicesFor(offer);
    const ticked = items.filter(({ isTicked }) => isTicked);
    const answerButton = (label: string, chosen: Choice[], isRefusal = false): TemplateResult => {
      const isReady =
        !this.isSending && (isRefusal || (chosen.length > 0 && chosen.every(({ text }) => !problemOf(text, strings))));
      const isMain = chosen === (ticked.length > 0 ? ticked : items);
      return html`<button class=${isMain ? 'primary' : ''} aria-disabled=${!isReady} @click=${() => isReady && this.#answer(offer, chosen)}>${label}</button>`;
    };
    const body = html`
      <ul class="items">${items.map((item) => this.#renderItem(offer, item, strings))}</ul>
      ${this.failure === undefined ? nothing : html`<p class="notice error" role="alert">${strings.failed(this.failure)}</p>`}
      <div class="foot">${answerButton(strings.refuse, [], true)} ${answerButton(strings.writeSelected, ticked)} ${answerButton(strings.writeAll, items)}</div>
    `;
    return html`
      <section class="card" part="card" aria-labelledby="title">
        <div class="head">
          <div role="status"><h2 id="title">${this.#isImported ? strings.importedTitle : strings.offerTitle}</h2><p class="muted">${strings.offerHint}</p></div>
          ${iconButton(this.isFolded ? 'up' : 'down', this.isFolded ? strings.unfold : strings.fold, () => (this.isFolded = !this.isFolded))}
        </div>
        ${this.isFolded ? nothing : body}
      </section>
    `;
  }

  #renderItem(offer: Offer, item: Choice, strings: MemoryStrings): TemplateResult {
    const change = (changes: Partial<Choice>): void => {
      if (!this.isSending) this.#choicesFor(offer).change(item, changes);
      this.requestUpdate();
    };
    const [number, candidate] = [item.index + 1, offer.candidates[item.index]];
    // The host compared the words as proposed.
    const match = candidate?.text === item.text || candidate?.match?.kind === 'similar' ? candidate.match : undefined;
    const problem = problemOf(item.text, strings);
    const replaced = offer.existing.find(({ id }) => id === item.replaces);
    const flag =
      match?.kind === 'instructions'
        ? strings.inInstructions(match.file, match.text)
        : match &&
          html`${strings[match.kind](match.text)}<button class="small" @click=${() => change({ replaces: match.id })}>${strings.replaceIt}</button>`;
    const note = problem ?? (replaced ? strings.replaces(`“${replaced.text}”`) : flag);
    return html`
      <li class="item">
        <label class="tick"><input type="checkbox" aria-label=${strings.tick(number)} .checked=${live(item.isTicked)} @change=${() => change({ isTicked: !item.isTicked })} /></label>
        <textarea rows="1" aria-label=${strings.item(number)} aria-invalid=${problem !== undefined} aria-describedby="note-${number}" .value=${live(item.text)} @input=${(event: Event) => change({ text: valueOf(event) })}></textarea>
        <div class="options">
          <select aria-label=${strings.replacesOf(number)} ?hidden=${offer.existing.length === 0} @change=${(event: Event) => change({ replaces: valueOf(event) || undefined })}>
            <option value="" .selected=${!replaced}>${strings.replacesNothing}</option>
            ${offer.existing.map(({ id, text }) => html`<option value=${id} .selected=${id === replaced?.id}>${strings.replaces(text.length > 80 ? `${text.slice(0, 80)}…` : text)}</option>`)}
          </select>
          <select aria-label=${strings.scopeOf(number)} @change=${(event: Event) => change({ isEverywhere: valueOf(event) === 'everywhere' })}>
            ${offer.project ? html`<option value="project" .selected=${!item.isEverywhere}>${this.#isImported ? projectName(offer.project, []) : strings.thisProject}</option>` : nothing}
            <option value="everywhere" .selected=${item.isEverywhere || !offer.project}>${strings.everywhere}</option>
          </select>
        </div>
        <p id="note-${number}" class="flag ${problem ? 'error' : ''}" ?hidden=${!note}>${note}</p>
      </li>
    `;
  }

  #renderResult({ written, leftOut }: OfferResult, strings: MemoryStrings): TemplateResult {
    return html`
      <div class="dock-row notice ${leftOut.length > 0 ? '' : 'info'}" role="status">
        <div class="words">
          <p>${strings.written(written)} ${leftOut.length > 0 ? strings.leftOut : nothing}</p>
          ${leftOut.length > 0 ? html`<ul class="left-out" tabindex="0">${leftOut.map((text) => html`<li>${text}</li>`)}</ul>` : nothing}
        </div>
        <button class="quiet" @click=${() => (this.result = undefined)}>${strings.gotIt}</button>
      </div>
    `;
  }

  async #answer(offer: Offer, items: Choice[]): Promise<void> {
    const chosen = items.map(({ index, text, isEverywhere, replaces }) => ({
      index,
      text: text.trim(),
      isEverywhere,
      replaces,
    }));
    const event = new MemoryAnswerEvent({ sessionId: this.sessionId, reviewId: offer.reviewId, chosen });
    [this.isSending, this.failure] = [true, undefined];
    try {
      const stored = this.offer ? undefined : await this.#live.client?.post('memory-candidates/answer', event.detail);
      this.dispatchEvent(event);
      await event.settled();
      this.#choicesFor(offer).forget();
      [this.offer, this.#open] = [undefined, undefined];
      if (chosen.length > 0) this.#confirm(stored ?? { written: chosen.length, leftOut: [] });
      await this.#live.refresh();
    } catch (error) {
      this.failure = messageOf(error);
    } finally {
      this.isSending = false;
    }
  }

  /** What was left out stays on screen until it has been read. */
  #confirm(result: OfferResult): void {
    this.result = result;
    if (result.leftOut.length > 0) return;
    setTimeout(() => {
      if (this.result === result) this.result = undefined;
    }, CONFIRMATION_MS);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-candidates': MemoryCandidates;
  }
}
