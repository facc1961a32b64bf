import { html, nothing, type TemplateResult } from 'lit';
import type { CommentKind } from '../../../host/contract/feedback/comments.js';
import { icon } from '../../foundation/icons.js';
import { barBeside } from '../../foundation/placement.js';
import type { Placed } from '../placed.js';
import type { FeedbackSession } from '../session.js';
import type { FeedbackStrings } from '../strings.js';
import type { MarkdownSurface } from './surface.js';

const ANNOUNCED_LENGTH = 300;

/** What the element puts on the sheet beside the text. */
export interface SheetParts {
  /** Above the text, such as a word that it is loading. */
  state?: unknown;
  /** The view of the surface's comparison. */
  comparison?: unknown;
  onRender?: () => void;
}

/** Pressing a button must not collapse the selection that it acts on. */
function keepSelection(event: Event): void {
  event.preventDefault();
}

/** The rail offers the same to keyboards and screen readers. */
function renderMarkers(session: FeedbackSession, strings: FeedbackStrings): TemplateResult {
  const marker = ({ placed, isSent }: { placed: Placed; isSent: boolean }): TemplateResult => html`
    <span
      class="marker badge ${isSent ? placed.status : 'own'}"
      hidden
      data-gone=${placed.span ? nothing : placed.comment.id}
      data-offset=${placed.position ?? nothing}
      title=${placed.comment.text || nothing}
      @click=${() => session.locate(placed)}
    >
      ${isSent ? html`${icon(placed.status)}<span>${strings.statuses[placed.status]}</span>` : icon('comment')}
    </span>
  `;
  const markers = [
    ...(session.hasOutcomes ? session.earlier : []).map((placed) => ({ placed, isSent: true })),
    ...session.comments
      .filter(({ span, comment }) => span && !comment.replyTo)
      .map((placed) => ({ placed, isSent: false })),
  ];
  markers.sort((a, b) => (a.placed.position ?? 0) - (b.placed.position ?? 0));
  return html`<div aria-hidden="true">${markers.map(marker)}</div>`;
}

function renderPickMenu(
  session: FeedbackSession,
  surface: MarkdownSurface,
  strings: FeedbackStrings,
): TemplateResult | typeof nothing {
  if (!surface.hasPick || session.sender.isLocked) return nothing;
  const button = (kind: CommentKind): TemplateResult => html`
    <button class=${kind === 'comment' ? 'small primary' : 'quiet'} @click=${() => session.comment(kind)}>
      ${strings.actions[kind]}
    </button>
  `;
  return html`
    <div
      class="pick-menu"
      role="group"
      aria-label=${strings.pickMenu}
      ${barBeside(() => surface.pickedRange)}
      @mousedown=${keepSelection}
    >
      ${surface.kinds.map(button)}
    </div>
  `;
}

/** The text, and what floats over it. The element has to register `markdown-view`. */
export function renderSheet(
  session: FeedbackSession,
  surface: MarkdownSurface,
  strings: FeedbackStrings,
  parts: SheetParts = {},
): TemplateResult {
  const { picks, overlay } = surface;
  const pickHovered = (): void => {
    picks.pick(picks.hovered);
    surface.focus();
  };
  const onPointerOver = (event: PointerEvent): void => {
    if (picks.onPointerOver(event)) overlay.schedule();
  };
  // A click on a highlighted passage brings up its card.
  const onClick = (event: MouseEvent): void => {
    if (!surface.hasPick) void session.activate(surface.commentAt(event)?.comment.id);
  };
  const onRender = (): void => {
    overlay.schedule();
    parts.onRender?.();
  };
  const announced = picks.span && picks.byKeyboard && surface.shownText(picks.span).slice(0, ANNOUNCED_LENGTH);
  return html`
    <div
      class="scroller"
      tabindex="0"
      role="group"
      aria-label=${strings.document}
      @scroll=${() => overlay.schedule()}
      @pointerdown=${(event: PointerEvent) => picks.onPointerDown(event)}
    >
      <div class="sheet ${session.hasOutcomes && session.earlier.length > 0 ? 'with-statuses' : ''}">
        ${parts.state}
        <div @pointermove=${onPointerOver} @pointerup=${onPointerOver} @click=${onClick}>
          <markdown-view
            exportparts="document"
            ?hidden=${surface.isComparing}
            .markdown=${surface.text?.text ?? ''}
            @document-render=${onRender}
          ></markdown-view>
          ${parts.comparison}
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
        ${renderMarkers(session, strings)} ${renderPickMenu(session, surface, strings)}
      </div>
    </div>
    <div class="visually-hidden" aria-live="polite">${announced ? strings.picked(announced) : nothing}</div>
  `;
}
