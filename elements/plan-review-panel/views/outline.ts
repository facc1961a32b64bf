import { html, nothing, type TemplateResult } from 'lit';
import { indexAt } from '../../../host/contract/text.js';
import type { Heading } from '../../markdown/blocks.js';
import type { Review } from '../review.js';
import type { PanelStrings } from '../strings.js';

/** Deeper levels are left out of a longer outline. */
const COMFORTABLE_LENGTH = 400;

function listed(headings: readonly Heading[]): Heading[] {
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  const upTo = (deepest: number | undefined): Heading[] => headings.filter(({ level }) => level <= (deepest ?? 0));
  return upTo(levels.findLast((level) => upTo(level).length <= COMFORTABLE_LENGTH) ?? levels[0]);
}

function moveFocus(event: KeyboardEvent): void {
  const item = (event.target as Element).closest('li');
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector('button')?.focus();
}

/** The plan's headings, with the current section and each section's comments. One tab stop; arrows move within. */
export function renderOutline(
  review: Review,
  onJump: (heading: Heading) => void,
  strings: PanelStrings,
): TemplateResult {
  const headings = listed(review.headings);
  const sectionAt = (offset: number): number => indexAt(headings, offset, ({ start }) => start);
  const counts = new Map<number, number>();
  for (const { span } of review.comments) {
    if (span) counts.set(sectionAt(span.start), (counts.get(sectionAt(span.start)) ?? 0) + 1);
  }
  const current = sectionAt(review.currentHeading?.start ?? 0);
  const top = headings.reduce((level, heading) => Math.min(level, heading.level), 6);

  const entry = (heading: Heading, index: number): TemplateResult => {
    const count = counts.get(index);
    return html`
      <li class="depth-${Math.min(3, heading.level - top)}">
        <button
          aria-current=${index === current ? 'location' : nothing}
          tabindex=${index === Math.max(0, current) ? 0 : -1}
          title=${heading.text}
          @click=${() => onJump(heading)}
        >
          <span class="text">${heading.text}</span>
          ${count ? html`<span class="badge own" role="img" aria-label=${strings.commentCount(count)}>${count}</span>` : nothing}
        </button>
      </li>
    `;
  };
  return html`
    <nav class="outline" aria-label=${strings.outline} @keydown=${moveFocus}>
      ${headings.length > 0 ? html`<ul>${headings.map(entry)}</ul>` : html`<p class="hint muted">${strings.noHeadings}</p>`}
    </nav>
  `;
}
