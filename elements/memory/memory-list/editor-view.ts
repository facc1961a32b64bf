import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { MemoryOverview } from '../../../host/contract/memory/index.js';
import { isComposing } from '../../foundation/focus.js';
import { projectName } from '../../foundation/project-name.js';
import { scopeOptions } from '../scope-options.js';
import { problemOf } from '../strings.js';
import type { Edit } from './edits.js';
import type { ListStrings } from './strings.js';

export interface EditorView {
  overview: MemoryOverview;
  strings: ListStrings;
  isBusy: boolean;
  /** Whether the person tried to save, so that a missing scope is an error. */
  wasTried: boolean;
  change: (changes: Partial<Edit>) => void;
  save: () => void;
  cancel: () => void;
}

const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

/** The row in which a memory is written. */
export function renderEditor(edit: Edit, view: EditorView): TemplateResult {
  const { overview, strings, change } = view;
  const problem = problemOf(edit.text, strings);
  const projects = [...new Set([...overview.projects, edit.project ?? ''])].filter(Boolean);
  const scopes = [
    ...projects.map((path) => ({ scope: path, value: path, label: projectName(path, projects) })),
    { scope: '', value: '', label: strings.everywhere },
  ];
  const lacksScope = view.wasTried && edit.project === undefined;
  const wasForEverywhere = overview.memories.some(({ id, project }) => id === edit.id && project === '');
  const save = (): void => {
    if (problem === undefined) view.save();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isComposing(event)) save();
  };
  return html`
    <li class="row editor" data-id=${edit.id ?? ''}>
      <textarea
        aria-label=${strings.memory}
        .value=${live(edit.text)}
        @input=${(event: Event) => change({ text: valueOf(event) })}
        @keydown=${onKey}
      ></textarea>
      ${problem && edit.text.trim() ? html`<p class="notice error" role="alert">${problem}</p>` : nothing}
      ${lacksScope ? html`<p class="notice error" role="alert">${strings.noScope}</p>` : nothing}
      ${wasForEverywhere && edit.project ? html`<p class="notice" role="status">${strings.narrowed}</p>` : nothing}
      <div class="actions">
        <select
          aria-label=${strings.scope}
          aria-invalid=${lacksScope}
          @change=${(event: Event) => change({ project: valueOf(event) })}
        >
          ${scopeOptions(scopes, edit.project, strings)}
        </select>
        <button @click=${view.cancel}>${strings.cancel}</button>
        <button class="primary" aria-disabled=${problem !== undefined || view.isBusy} @click=${save}>
          ${strings.save}
        </button>
      </div>
    </li>
  `;
}
