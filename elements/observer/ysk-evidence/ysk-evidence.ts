import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { EvidencePlace, Note } from '../../../host/contract/observer/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { WordedError } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { EvidenceOpenEvent } from '../events.js';
import { renderError, sharedStyles } from '../views.js';
import { evidenceStrings, type EvidenceStrings } from './strings.js';

const styles = css`
  :host {
    display: block;
  }
  .bar:has(button),
  .notice {
    margin-top: 6px;
  }
  button {
    max-width: 100%;
  }
  .file {
    overflow: hidden;
    color: var(--_text-muted);
    font-weight: 400;
    text-overflow: ellipsis;
  }
`;

function fileOf(place: EvidencePlace): string | undefined {
  if (place.kind !== 'changes') return undefined;
  const { path, line } = place.location;
  const name = path.slice(path.lastIndexOf('/') + 1);
  return line === undefined ? name : `${name}:${line}`;
}

/**
 * Buttons that lead to where a note's evidence was said, and to the lines in Changes that it quotes. `ysk-note` and
 * `ysk-history` show one under each quote. It shows nothing for evidence that has no place.
 *
 * @tag ysk-evidence
 * @fires {EvidenceOpenEvent} evidence-open - The person wants to see a place. The page goes there.
 */
export class YskEvidence extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, sharedStyles, styles];

  /** With a provided host, the session that has the note. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The note whose evidence it leads to. */
  @property({ attribute: false }) note: Note | undefined;

  /** Where the evidence is, in place of the host's answer. */
  @property({ attribute: false }) places: EvidencePlace[] | undefined;

  readonly #places = new QueryController(this, 'observer/evidence', {
    input: () => (this.sessionId && this.note ? { sessionId: this.sessionId, noteId: this.note.id } : undefined),
    given: () => this.places && { places: this.places },
    // A place in the conversation stays. One in Changes comes with the turn's changes, and goes with their switch.
    topic: 'change-review',
  });
  readonly #opening = new ActionController(this, { scope: () => `${this.sessionId} ${this.note?.id ?? ''}` });

  protected override render(): TemplateResult {
    const strings = this.translateWith(evidenceStrings);
    const { value, failure, isLoading } = this.#places;
    const progress = isLoading ? strings.looking : this.#opening.isBusy && strings.going;
    const retry = html`<button class="small" @click=${() => this.#places.refresh()}>${strings.tryAgain}</button>`;
    return html`
      <div class="bar">
        ${value?.places.map((place) => this.#renderPlace(place, strings))}
        <p class="fine" role="status">${progress || nothing}</p>
      </div>
      ${renderError(strings.notLookedUp, failure, retry)} ${renderError(strings.notShown, this.#opening.failure)}
    `;
  }

  #renderPlace(place: EvidencePlace, strings: EvidenceStrings): TemplateResult {
    const file = fileOf(place);
    return html`
      <button class="small" aria-disabled=${this.#opening.isBusy} @click=${() => this.#open(place)}>
        ${file === undefined ? strings.inConversation : html`${strings.inChanges} <span class="file">${file}</span>`}
      </button>
    `;
  }

  async #open(place: EvidencePlace): Promise<void> {
    const { sessionId, note } = this;
    if (!note) return;
    await this.#opening.run(async () => {
      const isHeard = await dispatchAndWait(this, new EvidenceOpenEvent(sessionId, note, place));
      if (!isHeard) throw new WordedError({ en: evidenceStrings.en.unheard, zh: evidenceStrings.zh.unheard });
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-evidence': YskEvidence;
  }
}
