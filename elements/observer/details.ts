import { html, nothing, type TemplateResult } from 'lit';
import { until } from 'lit/directives/until.js';
import type { PlacedNote } from '../../host/contract/observer/index.js';
import { failureOf } from '../foundation/failure.js';
import { markdownOnDemand } from '../markdown/markdown-on-demand.js';
import type { ObserverStrings } from './strings.js';
import { renderError, type View } from './views.js';

/** Its element is seldom needed, so it comes with the first quote that shows. Resolves to why it did not. */
function loadEvidence(strings: ObserverStrings): Promise<View> {
  return import('./ysk-evidence/index.js').then(
    () => nothing,
    (error: unknown) => renderError(strings.loadFailed, failureOf(error)),
  );
}

/** The quoted words, and the ways to where they are from. */
export function renderEvidence(sessionId: string, note: PlacedNote, strings: ObserverStrings): View {
  if (!note.evidence) return nothing;
  return html`
    <figure>
      <figcaption>${strings.evidence}</figcaption>
      <blockquote>${note.evidence}</blockquote>
      <ysk-evidence .sessionId=${sessionId} .note=${note} .places=${note.places}></ysk-evidence>
      ${until(loadEvidence(strings))}
    </figure>
  `;
}

export function renderDetails(sessionId: string, note: PlacedNote, strings: ObserverStrings): TemplateResult {
  const explanation = note.explanation ? markdownOnDemand(note.explanation, strings) : nothing;
  return html`${explanation}${renderEvidence(sessionId, note, strings)}`;
}
