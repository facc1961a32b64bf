import { html, nothing, type TemplateResult } from 'lit';
import type { Memory, MemoryOverview } from '../../../host/contract/memory/index.js';
import { iconButton } from '../../foundation/icons.js';
import type { Language } from '../../foundation/language.js';
import { projectName } from '../../foundation/project-name.js';
import { withCode } from '../inline-code.js';
import { isMissing } from './move-view.js';
import type { ListStrings } from './strings.js';

export interface OverviewView {
  overview: MemoryOverview;
  strings: ListStrings;
  language: Language;
  /** By a memory's id, the projects in which it does not fit. */
  leftOut: Map<string, string[]>;
  /** The ids of the memories that the person came to see. */
  marked: Set<string>;
}

/** Empty while the feature is off, when no budget applies. */
export function leftOutOf({ usage, isOff }: MemoryOverview): Map<string, string[]> {
  const projects = new Map<string, string[]>();
  for (const { project, leftOut } of isOff ? [] : usage) {
    for (const id of leftOut) projects.set(id, [...(projects.get(id) ?? []), project]);
  }
  return projects;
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
  const inUse = usage.filter(({ project }) => !isMissing(project, view.overview));
  const meters = inUse.map(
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
  const leftOutIn = (view.leftOut.get(id) ?? []).map((each) => placeOf(each, view));
  const isMarked = view.marked.has(id);
  const scope = project ? projectName(project, overview.projects) : strings.everywhere;
  const origin = source
    ? html`<button class="source" @click=${() => actions.openSource(source.reviewId)}>
        ${strings.from(source.title)}
      </button>`
    : html`<span>${memory.isProposed ? strings.proposed : strings.addedByYou}</span>`;
  return html`
    <li class="row ${isMarked ? 'marked' : ''}" tabindex=${isMarked ? -1 : nothing}>
      <p class="text">${withCode(text)}</p>
      ${leftOutIn.length > 0 ? html`<p class="left-out">${strings.leftOutIn(leftOutIn)}</p>` : nothing}
      <div class="facts">
        <span class="tag" title=${project || nothing}>${scope}</span>
        ${isMissing(project, overview) ? html`<span class="left-out">${strings.folderMissing}</span>` : nothing}
        <span>${new Date(updatedAt).toLocaleDateString(language, { dateStyle: 'medium' })}</span>
        ${origin}
        <span class="actions">
          ${iconButton('edit', strings.edit, actions.edit)} ${iconButton('trash', strings.delete, actions.delete)}
        </span>
      </div>
    </li>
  `;
}
