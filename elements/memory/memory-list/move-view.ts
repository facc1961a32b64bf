import { html, nothing, type TemplateResult } from 'lit';
import type { MemoryOverview } from '../../../host/contract/memory/index.js';
import { projectName } from '../../foundation/project-name.js';
import { scopeOptions, type Scope, type ScopeOption } from '../scope-options.js';
import type { ListStrings } from './strings.js';

/** A move of all of one project's memories, while the person sets it up. */
export interface Move {
  from: string;
  to: Scope;
  /** Whether the person tried to move with no target. */
  wasTried?: boolean;
}

export interface MoveView {
  overview: MemoryOverview;
  strings: ListStrings;
  isBusy: boolean;
  change: (move: Move) => void;
  confirm: () => void;
  cancel: () => void;
}

const valueOf = ({ target }: Event): string => (target as HTMLSelectElement).value;

/** The projects that have memories. */
export function sourcesIn({ memories }: MemoryOverview): string[] {
  return [...new Set(memories.map(({ project }) => project))].filter(Boolean).sort();
}

export function isMissing(project: string, { warnings = [] }: MemoryOverview): boolean {
  return warnings.some((warning) => warning.kind === 'missing' && warning.project === project);
}

export function renderMove(move: Move, view: MoveView): TemplateResult {
  const { overview, strings, change } = view;
  const others = [...new Set([...overview.projects, move.to ?? ''])].filter((path) => path && path !== move.from);
  const optionOf = (path: string): ScopeOption => ({
    scope: path,
    value: path,
    label: path ? projectName(path, [move.from, ...others]) : strings.everywhere,
  });
  const targets = [...others.filter((path) => !isMissing(path, overview)), ''];
  const lacksTarget = Boolean(move.wasTried) && move.to === undefined;
  return html`
    <div class="row move" role="group" aria-label=${strings.move}>
      <label>
        ${strings.moveFrom}
        <select @change=${(event: Event) => change({ from: valueOf(event), to: undefined })}>
          ${scopeOptions(sourcesIn(overview).map(optionOf), move.from, strings)}
        </select>
      </label>
      <label>
        ${strings.moveTo}
        <select
          class="target"
          aria-label=${strings.moveTarget}
          aria-invalid=${lacksTarget}
          @change=${(event: Event) => change({ ...move, to: valueOf(event) })}
        >
          ${scopeOptions(targets.map(optionOf), move.to, strings)}
        </select>
      </label>
      <div class="actions">
        <button @click=${view.cancel}>${strings.cancel}</button>
        <button class="primary" aria-disabled=${view.isBusy} @click=${view.confirm}>${strings.move}</button>
      </div>
      ${lacksTarget ? html`<p class="notice error" role="alert">${strings.noScope}</p>` : nothing}
    </div>
  `;
}
