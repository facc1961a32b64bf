import { css, html, nothing, type TemplateResult } from 'lit';
import {
  REQUIREMENT_LISTS,
  type RequirementList,
  type TaskContract,
} from '../../../host/contract/requirements/index.js';
import type { RequirementStrings } from '../strings.js';

type Part = 'goal' | RequirementList;

interface Item {
  text: string;
  change?: 'added' | 'removed' | undefined;
}

/** What the agent supplied itself, as against what the person asked for. */
const UNSETTLED = ['assumptions', 'questions'];

export const recordStyles = css`
  dl,
  dd,
  ul,
  p {
    margin: 0;
    padding: 0;
  }
  dl {
    display: grid;
    gap: 8px;
  }
  dt {
    color: var(--_text-muted);
    font-size: 12px;
    font-weight: 600;
  }
  li {
    margin-left: 16px;
  }
  .text {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .goal li {
    margin-left: 0;
    list-style: none;
  }
  .unsettled {
    padding: 8px 10px;
    border-radius: 10px;
    background: var(--_warning-tint);
  }
  .removed .text {
    color: var(--_text-muted);
    text-decoration: line-through;
  }
  .tag {
    padding: 0 6px;
    border-radius: 8px;
    background: var(--_inline-code);
    color: var(--_text);
    font-size: 11px;
    font-weight: 500;
    white-space: nowrap;
  }
  .added .tag {
    background: var(--_success-tint);
  }
  .tag.stale {
    background: var(--_warning-tint);
  }
`;

function itemsOf(part: Part, current: TaskContract, previous: TaskContract | undefined): Item[] {
  const now = [current[part]].flat();
  const before = [(previous ?? current)[part]].flat();
  return [
    ...now.map((text): Item => ({ text, change: before.includes(text) ? undefined : 'added' })),
    ...before.filter((text) => !now.includes(text)).map((text): Item => ({ text, change: 'removed' })),
  ];
}

export function renderLine({ text, change }: Item, strings: RequirementStrings): TemplateResult {
  return html`<span class=${change ?? ''}
    ><span class="text">${text}</span> ${change ? html`<span class="tag">${strings[change]}</span>` : nothing}</span
  >`;
}

/** A record's sections, with the unsettled ones set apart. */
export function renderGroups<Section extends { part: string }>(
  sections: Section[],
  isUnsettledFirst: boolean,
  renderSections: (sections: Section[]) => unknown,
): unknown[] {
  return [isUnsettledFirst, !isUnsettledFirst].map((isUnsettled) => {
    const shown = sections.filter(({ part }) => UNSETTLED.includes(part) === isUnsettled);
    return shown.length > 0 ? html`<dl class=${isUnsettled ? 'unsettled' : ''}>${renderSections(shown)}</dl>` : nothing;
  });
}

/** A record to read, with what changed since the revision before it marked in place. */
export function renderRecord(
  current: TaskContract,
  previous: TaskContract | undefined,
  isUnsettledFirst: boolean,
  strings: RequirementStrings,
): TemplateResult {
  const sections = (['goal', ...REQUIREMENT_LISTS] as const)
    .map((part) => ({ part, items: itemsOf(part, current, previous) }))
    .filter(({ items }) => items.length > 0);
  const count = (change: Item['change']): number =>
    sections.flatMap(({ items }) => items).filter((item) => item.change === change).length;
  const renderSection = ({ part, items }: (typeof sections)[number]): TemplateResult =>
    html`<div class=${part}>
      <dt>${part === 'goal' ? strings.goal : strings.lists[part]}</dt>
      <dd>
        <ul>
          ${items.map((item) => html`<li>${renderLine(item, strings)}</li>`)}
        </ul>
      </dd>
    </div>`;
  return html`
    ${renderGroups(sections, isUnsettledFirst, (shown) => shown.map(renderSection))}
    ${previous ? html`<p class="muted fine">${strings.changes(previous.revision, count('added'), count('removed'))}</p>` : nothing}
  `;
}
