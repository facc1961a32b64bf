import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Offer } from '../../../host/contract/memory/index.js';
import { projectName } from '../../foundation/project-name.js';
import { withCode, withoutBackticks } from '../inline-code.js';
import { problemOf, type MemoryStrings } from '../strings.js';
import { scopeOptions, type ScopeOption } from '../scope-options.js';
import type { Choice } from './choices.js';

export interface CandidateView {
  offer: Offer;
  strings: MemoryStrings;
  /** What the offer's own project is called. */
  ownProject: string;
  /** Whether the person tried to write this item, so that a missing scope is an error. */
  wasTried: boolean;
  change: (changes: Partial<Choice>) => void;
}

const OPTION_LENGTH = 80;

const shortened = (text: string): string => (text.length > OPTION_LENGTH ? `${text.slice(0, OPTION_LENGTH)}…` : text);

const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

function scopesFor({ scope }: Choice, { offer, ownProject, strings }: CandidateView): ScopeOption[] {
  const everywhere = { scope: '', value: 'everywhere', label: strings.everywhere };
  if (offer.project) return [{ scope: offer.project, value: 'project', label: ownProject }, everywhere];
  const paths = [...new Set([...(offer.projects ?? []), ...(scope ? [scope] : [])])];
  return [...paths.map((path) => ({ scope: path, value: path, label: projectName(path, paths) })), everywhere];
}

/** What the item replaces, or else what is already known that is like it. */
function flagOf(item: Choice, { offer, strings, change }: CandidateView): unknown {
  const replaced = offer.existing.find(({ id }) => id === item.replaces);
  if (replaced) {
    const isNarrowed = replaced.project === '' && Boolean(item.scope);
    return html`${withCode(strings.replaces(`“${replaced.text}”`))}${isNarrowed ? html`<strong>${strings.othersLoseIt}</strong>` : nothing}`;
  }
  const { text, match } = offer.candidates[item.index] ?? {};
  // The host compared the words as proposed.
  if (!match || (text !== item.text && match.kind !== 'similar')) return undefined;
  if (match.kind === 'instructions') return withCode(strings.inInstructions(match.file, match.text));
  return html`${withCode(strings[match.kind](match.text))}<button
      class="small"
      @click=${() => change({ replaces: match.id })}
    >
      ${strings.replaceIt}
    </button>`;
}

/** One candidate: its tick, its words, what it replaces and where it applies. */
export function renderCandidate(item: Choice, view: CandidateView): TemplateResult {
  const { offer, strings, wasTried, change } = view;
  const number = item.index + 1;
  const scopes = scopesFor(item, view);
  const textProblem = problemOf(item.text, strings);
  const lacksScope = wasTried && item.scope === undefined;
  const problem = textProblem ?? (lacksScope ? strings.noScope : undefined);
  const note = problem ?? flagOf(item, view);
  const onScope = (event: Event): void =>
    change({ scope: scopes.find(({ value }) => value === valueOf(event))?.scope });
  const replaceOption = ({ id, text }: Offer['existing'][number]): TemplateResult =>
    html`<option value=${id} .selected=${live(id === item.replaces)}>
      ${strings.replaces(shortened(withoutBackticks(text)))}
    </option>`;
  const hasCode = withoutBackticks(item.text) !== item.text;
  const shown = hasCode ? html`<p class="shown" aria-hidden="true">${withCode(item.text)}</p>` : nothing;
  return html`
    <li class="item">
      <label class="tick"
        ><input
          type="checkbox"
          aria-label=${strings.tick(number)}
          .checked=${live(item.isTicked)}
          @change=${() => change({ isTicked: !item.isTicked })}
      /></label>
      <div class="field">
        <textarea
          rows="1"
          aria-label=${strings.item(number)}
          aria-invalid=${textProblem !== undefined}
          aria-describedby="note-${number}"
          .value=${live(item.text)}
          @input=${(event: Event) => change({ text: valueOf(event) })}
        ></textarea>
        ${shown}
      </div>
      <div class="options">
        <select
          aria-label=${strings.replacesOf(number)}
          aria-describedby="note-${number}"
          ?hidden=${offer.existing.length === 0}
          @change=${(event: Event) => change({ replaces: valueOf(event) || undefined })}
        >
          <option value="" .selected=${live(!offer.existing.some(({ id }) => id === item.replaces))}>
            ${strings.replacesNothing}
          </option>
          ${offer.existing.map(replaceOption)}
        </select>
        <select
          aria-label=${strings.scopeOf(number)}
          aria-invalid=${lacksScope}
          aria-describedby="note-${number}"
          @change=${onScope}
        >
          ${scopeOptions(scopes, item.scope, strings)}
        </select>
      </div>
      <p id="note-${number}" class="flag ${problem ? 'error' : ''}" aria-live="polite" ?hidden=${!note}>${note}</p>
    </li>
  `;
}
