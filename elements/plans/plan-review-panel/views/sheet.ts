import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { KitError, messageOf } from '../../../../host/contract/errors.js';
import { icon } from '../../../foundation/icons.js';
import { barBeside } from '../../../foundation/placement.js';
import type { Placed } from '../controllers/passages.js';
import type { Review } from '../review.js';
import type { PanelStrings } from '../strings.js';

const ANNOUNCED_LENGTH = 300;

/** Pressing a button must not collapse the selection that it acts on. */
function keepSelection(event: Event): void {
  event.preventDefault();
}

function renderState({ plan }: Review, path: string, strings: PanelStrings): TemplateResult | typeof nothing {
  if (plan.isLoading) return html`<p class="state muted" role="status">${strings.loading}</p>`;
  if (plan.source) return /\S/.test(plan.source.text) ? nothing : html`<p class="state muted">${strings.empty}</p>`;
  const code = plan.error instanceof KitError ? plan.error.code : 'INTERNAL';
  return html`
    <div class="state" role="alert">
      <strong>${strings.unreadable}</strong>
      <p>${strings.fileError(code, path, messageOf(plan.error))} <code class="muted">${code}</code></p>
      <p class="muted">${strings.stillAnswerable}</p>
      <button class="small" @click=${() => plan.reload()}>${strings.tryAgain}</button>
    </div>
  `;
}

function renderChanges(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  if (review.viewName !== 'changes') return nothing;
  const previous = review.plan.sourceOf(review.comparedRound);
  if (!previous)
    return review.plan.historyError === undefined ? html`<p class="state muted">${strings.loading}</p>` : nothing;
  const kept = [...review.earlier, ...review.comments, review.picks].flatMap(({ span }) => span ?? []);
  return html`
    <markdown-diff
      exportparts="changes"
      .previous=${previous.text}
      .markdown=${review.plan.source?.text ?? ''}
      .kept=${guard([JSON.stringify(kept)], () => kept)}
      @document-render=${() => review.onDocumentRender()}
    ></markdown-diff>
  `;
}

/** The rail offers the same to keyboards and screen readers. */
function renderMarkers(review: Review, strings: PanelStrings): TemplateResult {
  const marker = (placed: Placed, isEarlier: boolean): { position: number | undefined; view: TemplateResult } => ({
    position: placed.position,
    view: html`<span
      class="marker badge ${isEarlier ? placed.status : 'own'}"
      hidden
      data-offset=${placed.position ?? nothing}
      title=${placed.comment.text || nothing}
      @click=${() => review.locate(placed)}
      >${icon(isEarlier ? placed.status : 'comment')}${isEarlier ? html`<span>${strings.statuses[placed.status]}</span>` : nothing}</span
    >`,
  });
  const markers = [
    ...review.earlier.map((placed) => marker(placed, true)),
    ...review.comments.filter(({ span }) => span).map((placed) => marker(placed, false)),
  ];
  return html`<div aria-hidden="true">
    ${markers.sort((a, b) => (a.position ?? 0) - (b.position ?? 0)).map(({ view }) => view)}
  </div>`;
}

function renderPickMenu(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  if (!review.picks.hasPick || review.decision.isLocked) return nothing;
  const pickedRange = (): Range | undefined => {
    const { span, removal } = review.picks;
    return span ? review.view?.rangeOf(span) : removal?.range;
  };
  return html`
    <div
      class="pick-menu"
      role="group"
      aria-label=${strings.pickMenu}
      ${barBeside(pickedRange)}
      @mousedown=${keepSelection}
    >
      ${review.picks.kinds.map(
        (kind) =>
          html`<button class=${kind === 'comment' ? 'small primary' : 'quiet'} @click=${() => review.comment(kind)}>
            ${strings.actions[kind]}
          </button>`,
      )}
    </div>
  `;
}

/** The plan or its changes, and what floats over them. */
export function renderSheet(review: Review, path: string, strings: PanelStrings): TemplateResult {
  const { picks, overlay } = review;
  const pickHovered = (): void => {
    picks.pick(picks.hovered);
    void review.focus('.scroller');
  };
  return html`
    <div
      class="scroller"
      tabindex="0"
      role="group"
      aria-label=${strings.document}
      @scroll=${() => overlay.schedule()}
      @pointerdown=${(event: PointerEvent) => picks.onPointerDown(event)}
    >
      <div class="sheet ${review.earlier.length > 0 ? 'with-statuses' : ''}">
        ${renderState(review, path, strings)}
        <div
          @pointermove=${(event: PointerEvent) => picks.onPointerOver(event) && overlay.schedule()}
          @pointerup=${(event: PointerEvent) => picks.onPointerOver(event) && overlay.schedule()}
          @click=${(event: MouseEvent) => review.activateAt(event)}
        >
          <markdown-view
            exportparts="document"
            ?hidden=${review.viewName !== 'plan'}
            .markdown=${review.plan.source?.text ?? ''}
            @document-render=${() => review.onDocumentRender()}
          ></markdown-view>
          ${renderChanges(review, strings)}
        </div>
        <button
          class="handle icon"
          hidden
          tabindex="-1"
          aria-label=${strings.pickBlock}
          title=${strings.pickBlock}
          @click=${pickHovered}
        >
          ${icon('plus')}
        </button>
        ${renderMarkers(review, strings)} ${renderPickMenu(review, strings)}
      </div>
    </div>
    <div class="visually-hidden" aria-live="polite">
      ${picks.span && picks.byKeyboard ? strings.picked(review.pickedText.slice(0, ANNOUNCED_LENGTH)) : nothing}
    </div>
  `;
}
