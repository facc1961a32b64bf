import { html, nothing, type TemplateResult } from 'lit';
import type { Memory, MemoryOverview } from '../../../host/contract/memory/index.js';
import { iconButton } from '../../foundation/icons.js';
import type { Language } from '../../foundation/language.js';
import { projectName } from '../../foundation/project-name.js';
import type { ListStrings } from './strings.js';

export interface OverviewView {
  overview: MemoryOverview;
  strings: ListStrings;
  language: Language;
}

interface MemoryActions {
  edit: () => void;
  delete: () => void;
  openSource: (reviewId: string) => void;
}

/** The name of a budget. The one with no project holds for every project that has no memories of its own. */
function placeOf(project: string, { overview, strings }: OverviewView): string {
  if (project) return projectName(project, overview.projects);
  return overview.usage.length > 1 ? strings.otherProjects : strings.everywhere;
}

export function renderBudget(view: OverviewView): TemplateResult {
  const { strings, language } = view;
  const { usage, budget } = view.overview;
  const meters = usage.map(
    ({ project, used, leftOut }) => html`
      <span title=${project || nothing}>${placeOf(project, view)}</span>
      <span class="meter ${leftOut.length > 0 ? 'full' : ''}" .style=${`--used: ${(100 * used) / budget}%`}></span>
      <span class="muted">${strings.used(used.toLocaleString(language), budget.toLocaleString(language))}</span>
    `,
  );
  return html`
    <div class="budget">
      <h2>${strings.budget}</h2>
      ${meters}
    </div>
  `;
}

export function renderMemory(memory: Memory, view: OverviewView, actions: MemoryActions): TemplateResult {
  const { overview, strings, language } = view;
  const { id, text, project, source, updatedAt } = memory;
  const leftOutIn = overview.usage
    .filter(({ leftOut }) => leftOut.includes(id))
    .map((each) => placeOf(each.project, view));
  const scope = project ? projectName(project, overview.projects) : strings.everywhere;
  const origin = source
    ? html`<button class="source" @click=${() => actions.openSource(source.reviewId)}>
        ${strings.from(source.title)}
      </button>`
    : html`<span>${strings.addedByYou}</span>`;
  return html`
    <li class="row">
      <p class="text">${text}</p>
      ${leftOutIn.length > 0 ? html`<p class="left-out">${strings.leftOutIn(leftOutIn)}</p>` : nothing}
      <div class="facts">
        <span class="tag" title=${project || nothing}>${scope}</span>
        <span>${new Date(updatedAt).toLocaleDateString(language, { dateStyle: 'medium' })}</span>
        ${origin}
        <span class="actions">
          ${iconButton('edit', strings.edit, actions.edit)} ${iconButton('trash', strings.delete, actions.delete)}
        </span>
      </div>
    </li>
  `;
}
