import type { AlertKind } from '../../../host/contract/markdown/nodes.js';
import { CopyController } from '../../foundation/clipboard.js';
import type { Block } from '../blocks.js';
import { Diagram } from './diagram.js';
import { typesetSoon } from './formula.js';
import type { Labels } from './labels.js';
import { decorateSection, openSectionsAround } from './sections.js';
import { CHROME, chromeElement, textNodes } from './text-nodes.js';

const diagrams = new WeakMap<Element, Diagram>();

/** The code as it was written, with invisible characters in place of their stand-ins. */
function codeOf(block: Element): string {
  const code = block.querySelector(':scope > code, :scope > .added > code');
  const seen = new Set<Element>();
  const written = (node: Text): string => {
    const standIn = node.parentElement?.closest<HTMLElement>('.invisible');
    if (!standIn) return node.data;
    if (seen.has(standIn)) return '';
    seen.add(standIn);
    const codes = standIn.dataset.codes?.split(' ') ?? [];
    return codes.map((point) => String.fromCodePoint(Number(point))).join('');
  };
  return (code ? textNodes(code) : []).map(written).join('').replace(/\n$/, '');
}

function addCopyButton(block: HTMLElement, labels: Labels): void {
  const button = chromeElement('button', 'copy');
  const show = (): void => {
    button.dataset.state = copier.state;
    for (const property of ['ariaLabel', 'title'] as const)
      labels.bind(button, property, (strings) => strings[copier.state]);
  };
  const copier = new CopyController({ requestUpdate: show });
  button.addEventListener('click', () => void copier.copy(codeOf(block)));
  show();
  block.append(button);
}

function addCheckbox(item: HTMLElement, labels: Labels): void {
  const checked = item.dataset.task === 'true';
  const box = Object.assign(chromeElement('input', 'task'), {
    type: 'checkbox',
    disabled: true,
    defaultChecked: checked,
  });
  labels.bind(box, 'ariaLabel', (strings) => (checked ? strings.taskDone : strings.taskOpen));
  item.prepend(box);
}

/** The plan's own word stays. A reader of another language gets theirs before it. */
function nameAlert(title: HTMLElement, labels: Labels): void {
  const kind = title.parentElement?.dataset.alert as AlertKind | undefined;
  if (!kind || !/^[a-z]+$/i.test(title.textContent)) return;
  const name = chromeElement('span', 'alert-name');
  labels.bind(name, 'textContent', (strings) => strings.alertNames[kind]);
  title.prepend(name);
}

/** Adds what sanitised HTML may not hold: copy buttons, checkboxes, formulas, diagrams and notices. */
export function decorate(element: HTMLElement, { limit }: Block, labels: Labels): void {
  const all = (selector: string): HTMLElement[] => [
    ...(element.matches(selector) ? [element] : []),
    ...element.querySelectorAll<HTMLElement>(selector),
  ];
  for (const item of all('[data-task]')) addCheckbox(item, labels);
  for (const restyled of all('.restyled')) labels.bind(restyled, 'title', (strings) => strings.restyled);
  for (const standIn of all('.invisible')) labels.bind(standIn, 'title', (strings) => strings.invisible);
  for (const formula of all('.formula')) typesetSoon(formula, labels);
  for (const section of all('details')) decorateSection(section, labels);
  for (const title of all('.alert-title')) nameAlert(title, labels);
  for (const block of all('pre')) {
    if (block.closest(`[${CHROME}]`)) continue;
    // A changed diagram opens on its source, where the change can be seen.
    const isChanged = block.querySelector('.change') !== null;
    if (block.querySelector(':scope > code.mermaid'))
      diagrams.set(block, new Diagram(block, codeOf(block), labels, isChanged));
    addCopyButton(block, labels);
  }
  if (limit) {
    const notice = chromeElement('span', 'notice');
    labels.bind(notice, 'textContent', (strings) => strings.plainText[limit]);
    element.prepend(notice);
  }
}

/** Brings a node into sight that is in a diagram's source or in a folded section. */
export function uncover(node: Node): void {
  openSectionsAround(node);
  const block = node.parentElement?.closest('pre');
  if (block && !node.parentElement?.closest('.info')) diagrams.get(block)?.uncover();
}

/** Draws the diagram again whose source {@link uncover} showed for a node. */
export function cover(node: Node): void {
  const block = node.parentElement?.closest('pre');
  if (block) diagrams.get(block)?.cover();
}
