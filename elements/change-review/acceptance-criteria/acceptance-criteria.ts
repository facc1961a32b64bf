import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { ActionController } from '../../foundation/action-controller.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { worded } from '../../foundation/worded.js';
import { spelledOutCode } from '../../markdown/code/visible-text.js';
import { CriteriaSource } from './criteria-source.js';
import { isClaimedUnmet, type Criterion } from './criterion.js';
import { CriterionFeedbackEvent } from './events.js';
import { criteriaStrings, type CriteriaStrings } from './strings.js';
import { criteriaStyles } from './styles.js';

/**
 * The acceptance criteria as a checklist. What the agent reports of each stands under it as the agent's claim, and only
 * the person ticks one off. With no criteria it shows nothing.
 *
 * @tag acceptance-criteria
 * @fires {CriterionTickEvent} criterion-tick - The person ticked one of `criteria` off, or took that back.
 * @fires {CriterionFeedbackEvent} criterion-feedback - The person wants a criterion in their feedback, or to edit it there.
 * @csspart section - The heading and the list.
 */
export class AcceptanceCriteria extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, criteriaStyles];

  /** The session whose requirements the host gives. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The criteria, in place of the host's: `{ id, text, isTicked, claim: { isMet, evidence, turn } }`. */
  @property({ attribute: false }) criteria: readonly Criterion[] | undefined;

  /** The last turn whose changes the person is looking at. A claim from an earlier turn says that it is older. */
  @property({ type: Number }) turn: number | undefined;

  /** With `criteria`: says that the requirements may be out of date. */
  @property({ type: Boolean }) stale = false;

  /** Gives each criterion that is not ticked a button that makes it feedback. */
  @property({ type: Boolean }) commentable = false;

  /** The texts of the criteria that are in the person's feedback already. */
  @property({ attribute: false }) drafted: readonly string[] = [];

  /** Shows only the heading and its counts. Pressing the heading changes it. */
  @property({ type: Boolean, reflect: true }) collapsed = false;

  readonly #source = new CriteriaSource(this, () => this.sessionId);
  readonly #ticking = new ActionController(this, { whenBusy: 'queue' });
  /** By id, the last tick that the person asked for. It shows while it is being saved. */
  readonly #wanted = new Map<string, boolean>();

  /** Focuses the heading. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('.heading')?.focus(options);
  }

  protected override render(): unknown {
    const strings = this.translateWith(criteriaStrings);
    const criteria = this.#source.all.map((criterion) =>
      this.#ticking.isBusyWith(criterion.id) ? { ...criterion, isTicked: this.#wanted.get(criterion.id) } : criterion,
    );
    if (criteria.length === 0) return this.#renderUnread(strings);
    const isStale = this.stale || this.#source.isStale;
    return html`
      <section part="section" lang=${this.language} role="group" aria-label=${strings.title}>
        ${this.#renderHeading(criteria, strings)} ${this.#renderUnread(strings)} ${this.#renderUnsaved(strings)}
        <div class="list" id="list" ?hidden=${this.collapsed}>
          <p class="hint muted">${strings.hint} ${isStale ? strings.stale : nothing}</p>
          <ul>
            ${repeat(
              criteria,
              ({ id }) => id,
              (criterion, index) => this.#renderCriterion(criterion, `text-${index}`, strings),
            )}
          </ul>
        </div>
      </section>
    `;
  }

  #renderHeading(criteria: readonly Criterion[], strings: CriteriaStrings): TemplateResult {
    const ticked = criteria.filter(({ isTicked }) => isTicked).length;
    const unmet = criteria.filter(isClaimedUnmet).length;
    const toggle = (): void => {
      this.collapsed = !this.collapsed;
    };
    return html`
      <button class="heading" aria-expanded=${!this.collapsed} aria-controls="list" @click=${toggle}>
        ${icon(this.collapsed ? 'next' : 'down')}
        <span class="titles">
          <strong>${strings.title}</strong>
          <span class="muted">${strings.tickedCount(ticked, criteria.length)}</span>
          ${unmet > 0 ? html`<span class="unmet-count">${strings.unmetCount(unmet)}</span>` : nothing}
        </span>
      </button>
    `;
  }

  #renderUnread(strings: CriteriaStrings): unknown {
    const { failure } = this.#source;
    if (!failure) return nothing;
    const retry = html`<button class="small" @click=${() => this.#source.refresh()}>${strings.tryAgain}</button>`;
    return html`<div class="notice error" lang=${this.language}>
      <span role="alert">${worded(failure, strings.notRead)}</span>${this.criteria ? nothing : retry}
    </div>`;
  }

  /** It stands above the list, since the criterion may be gone. */
  #renderUnsaved(strings: CriteriaStrings): unknown {
    const failure = [...this.#wanted.keys()].map((id) => this.#ticking.failureOf(id)).find(Boolean);
    if (!failure) return nothing;
    const isChanged = failure.code === 'REQUIREMENT_CHANGED';
    const problem = isChanged ? strings.notTicked(strings.changed) : worded(failure, strings.notTicked);
    return html`<p class="notice error" role="alert">${problem}</p>`;
  }

  #renderCriterion(criterion: Criterion, textId: string, strings: CriteriaStrings): TemplateResult {
    const { text, source, isConfirmed, carriedOver, isTicked = false } = criterion;
    const whose = source === 'agent' && isConfirmed ? strings.confirmed : source && strings.sources[source];
    const onChange = (event: Event): void => this.#tick(criterion, (event.target as HTMLInputElement).checked);
    return html`
      <li class=${isTicked ? 'ticked' : isClaimedUnmet(criterion) ? 'unmet' : ''}>
        <label>
          <input type="checkbox" .checked=${live(isTicked)} @change=${onChange} />
          <span id=${textId} dir="auto">${spelledOutCode(text)}</span>
        </label>
        ${whose ? html`<p class="source muted">${whose}</p>` : nothing}
        ${carriedOver ? html`<p class="older">${strings.carriedOver[carriedOver]}</p>` : nothing}
        ${this.#renderClaim(criterion, strings)} ${this.#renderFeedbackButton(criterion, textId, strings)}
      </li>
    `;
  }

  #renderClaim({ claim, isTicked }: Criterion, strings: CriteriaStrings): unknown {
    if (!claim) return isTicked ? nothing : html`<p class="muted">${strings.noClaim}</p>`;
    const { isMet, evidence, turn } = claim;
    const isOlder = turn !== undefined && turn < (this.turn ?? 0);
    return html`
      <div class="claim">
        <p class="says">${icon('comment')}${isMet ? strings.saysMet : strings.saysUnmet}</p>
        <blockquote dir="auto">${spelledOutCode(evidence)}</blockquote>
        ${isOlder ? html`<p class="older">${strings.older(turn)}</p>` : nothing}
      </div>
    `;
  }

  #renderFeedbackButton(criterion: Criterion, textId: string, strings: CriteriaStrings): unknown {
    const isDrafted = Array.isArray(this.drafted) && this.drafted.includes(criterion.text);
    if (!this.commentable || (criterion.isTicked && !isDrafted)) return nothing;
    // The second click of a double one would land on what the button has become.
    const onClick = ({ detail }: MouseEvent): void => {
      if (detail < 2) this.dispatchEvent(new CriterionFeedbackEvent(criterion));
    };
    const look = isDrafted ? 'small' : isClaimedUnmet(criterion) ? 'small primary' : 'quiet';
    return html`<button class=${look} aria-describedby=${textId} @click=${onClick}>
      ${icon(isDrafted ? 'edit' : 'plus')}${isDrafted ? strings.added : strings.add}
    </button>`;
  }

  #tick(criterion: Criterion, isTicked: boolean): void {
    for (const id of this.#wanted.keys()) this.#ticking.clearFailure(id);
    this.#wanted.set(criterion.id, isTicked);
    void this.#ticking.run((isCurrent) => isCurrent() && this.#source.tick(criterion, isTicked), criterion.id);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'acceptance-criteria': AcceptanceCriteria;
  }
}
