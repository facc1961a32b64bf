import { html, nothing, type TemplateResult } from 'lit';
import { indexAt } from '../../../../host/contract/text.js';
import type { Heading } from '../../../markdown/blocks.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';

/** Tens of thousands of entries would freeze the page, and help nobody. */
const MAX_ENTRIES = 400;

/** Leaves out deeper levels. If the first level with more than a title is itself too long, samples it evenly. */
function listed(headings: readonly Heading[]): Heading[] {
  let entries: Heading[] = [];
  for (let depth = 1; depth <= 6; depth++) {
    const deeper = headings.filter(({ level }) => level <= depth);
    if (deeper.length > MAX_ENTRIES) {
      const stride = Math.ceil(deeper.length / MAX_ENTRIES);
      return entries.length > 1 ? entries : deeper.filter((_, index) => index % stride === 0);
    }
    entries = deeper;
  }
  return entries;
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
  { outline, session }: PanelModel,
  strings: PanelStrings,
): TemplateResult | typeof nothing {
  if (!outline.isShown) return nothing;
  const headings = listed(outline.headings);
  const sectionAt = (offset: number): number => indexAt(headings, offset, ({ start }) => start);
  const counts = new Map<number, number>();
  for (const { span } of session.comments) {
    if (span) counts.set(sectionAt(span.start), (counts.get(sectionAt(span.start)) ?? 0) + 1);
  }
  const current = sectionAt(outline.current?.start ?? 0);
  const top = headings.reduce((level, heading) => Math.min(level, heading.level), 6);

  const entry = (heading: Heading, index: number): TemplateResult => {
    const count = counts.get(index);
    return html`
      <li class="depth-${Math.min(3, heading.level - top)}">
        <button
          aria-current=${index === current ? 'location' : nothing}
          tabindex=${index === Math.max(0, current) ? 0 : -1}
          title=${heading.text}
          @click=${() => outline.jumpTo(heading)}
        >
          <span class="text">${heading.text}</span>
          ${count ? html`<span class="badge own" role="img" aria-label=${strings.commentCount(count)}>${count}</span>` : nothing}
        </button>
      </li>
    `;
  };
  return html`
    <nav class="outline" aria-label=${strings.outline} @keydown=${moveFocus}>
      ${
        headings.length > 0
          ? html`<ul>
              ${headings.map(entry)}
            </ul>`
          : html`<p class="hint muted">${strings.noHeadings}</p>`
      }
    </nav>
  `;
}
