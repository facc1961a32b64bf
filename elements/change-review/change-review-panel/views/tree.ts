import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { icon } from '../../../foundation/icons.js';
import { spelledOut, visibleText } from '../../../markdown/code/visible-text.js';
import type { PanelModel } from '../panel-model.js';
import type { Section } from '../sections.js';
import type { PanelStrings } from '../strings.js';
import { isFolder, SKIPPED_ROW, type TreeRow } from '../tree-rows.js';

/** As git writes them. */
const LETTERS = { added: 'A', modified: 'M', deleted: 'D', renamed: 'R' };

/** What the row's marks say, for those who cannot see them. */
function wordMarks({ file, isOutside, cards }: Section, isViewed: boolean, strings: PanelStrings): string {
  const status = isOutside ? strings.outside : strings.fileStatuses[file.status];
  const parts = [file.isReverted ? strings.reverted : status];
  if (cards.length > 0) parts.push(strings.commentCount(cards.length));
  if (isViewed) parts.push(strings.viewed);
  return parts.join(', ');
}

function renderFileParts(section: Section, name: string, isViewed: boolean, strings: PanelStrings): TemplateResult {
  const { file, isOutside, cards } = section;
  const hasChange = !isOutside && !file.isReverted;
  const count = html`<span class="badge" aria-hidden="true">${icon('comment')}${cards.length}</span>`;
  return html`
    <span class="letter ${hasChange ? file.status : ''}" aria-hidden="true"
      >${hasChange ? LETTERS[file.status] : '·'}</span
    >
    <bdi class="name">${visibleText(name)}</bdi>
    <span class="visually-hidden">${wordMarks(section, isViewed, strings)}</span>
    ${cards.length > 0 ? count : nothing} ${isViewed ? icon('applied') : nothing}
  `;
}

export function renderTree(
  { tree, list, shown: changes }: PanelModel,
  strings: PanelStrings,
): TemplateResult | typeof nothing {
  if (tree.rows.length === 0) return nothing;
  const { tabStop } = tree;
  const current = list.current;
  const renderRow = (row: TreeRow, index: number): unknown => {
    const { section, path, depth } = row;
    const name = row === SKIPPED_ROW ? strings.skippedRow(changes?.skipped.length ?? 0) : row.name;
    const isViewed = section !== undefined && list.isViewed(section);
    const isCurrent = section !== undefined && section === current;
    const isClosed = tree.isClosed(row);
    const shown = [section?.file, section?.cards.length, name, depth, index, isViewed, isCurrent, isClosed];
    return guard(
      [...shown, row === tabStop, strings],
      () => html`
        <div
          class="row ${isViewed || !section ? 'muted' : ''}"
          role="treeitem"
          style="--_depth: ${depth}"
          title=${spelledOut(path)}
          tabindex=${row === tabStop ? 0 : -1}
          aria-level=${depth + 1}
          aria-selected=${isCurrent}
          aria-expanded=${isFolder(row) ? !isClosed : nothing}
          @click=${() => tree.choose(row)}
          @keydown=${(event: KeyboardEvent) => tree.onKeyDown(event, index)}
        >
          ${
            section
              ? renderFileParts(section, name, isViewed, strings)
              : html`${icon(row === SKIPPED_ROW ? 'removed' : isClosed ? 'next' : 'down')}<bdi class="name"
                    >${visibleText(name)}</bdi
                  >`
          }
        </div>
      `,
    );
  };
  return html`
    <div class="tree ${tree.isOverFiles ? 'over' : ''}" role="tree" aria-label=${strings.tree}>
      ${repeat(tree.rows.slice(0, list.viewport.limit), ({ path }) => path, renderRow)}
    </div>
  `;
}
