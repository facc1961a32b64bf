import { alignedSteps, inTurns, type Item, type Step } from '../compare/align.js';
import { mapWork, runNow, type Work } from '../work.js';
import { markWords, textOf, wrap, type Marks, type Piece } from './mark-words.js';
import { CHROME, textNodes } from './text-nodes.js';

const BLOCK_TAGS = /^(?:BLOCKQUOTE|D[DLT]|DETAILS|DIV|H[1-6R]|LI|[OU]L|P|PRE|SUMMARY|TABLE|TBODY|THEAD|T[DHR])$/;

function blockIn(piece: Piece): HTMLElement | undefined {
  const [node] = piece;
  return node instanceof HTMLElement && BLOCK_TAGS.test(node.tagName) ? node : undefined;
}

function piecesOf(parent: Element): Piece[] {
  const pieces: Piece[] = [];
  for (const node of parent.childNodes) {
    const last = pieces.at(-1);
    if (last && !blockIn(last) && !blockIn([node])) last.push(node);
    else pieces.push([node]);
  }
  return pieces.filter((piece) => blockIn(piece) ?? textOf(piece).trim() !== '');
}

/** An item's text gains or loses its paragraph when a blank line anywhere in its list does. */
function kindOf(piece: Piece): string {
  return blockIn(piece)?.tagName ?? 'P';
}

function inlinesOf(piece: Piece): Piece {
  return [...(blockIn(piece)?.childNodes ?? piece)];
}

function toItem(piece: Piece): Item {
  const key = piece.map((node) => (node instanceof Element ? node.outerHTML : node.textContent)).join('');
  return { key: key.trim(), text: textOf(piece), kind: kindOf(piece) };
}

/** Marks a whole block as added, or as removed and so no part of the document's text. */
export function* markWhole(element: Element, change: 'added' | 'removed'): Work {
  element.classList.add(change);
  const nodes = textNodes(element).filter((node) => node.data.trim() !== '');
  yield* mapWork(nodes, (node) => wrap(node, document.createElement(change === 'added' ? 'ins' : 'del')));
  if (change === 'removed') element.setAttribute(CHROME, '');
}

function* markPiece(piece: Piece, change: 'added' | 'removed'): Work<HTMLElement> {
  const element = blockIn(piece) ?? document.createElement('span');
  if (element !== piece[0]) {
    piece[0]?.before(element);
    element.append(...piece);
  }
  yield* markWhole(element, change);
  return element;
}

/** Which column became which, judged by the header. */
function columnSteps(before: Element, after: Element): Step<number>[] {
  const headers = (table: Element): { index: number; text: string }[] =>
    Array.from(table.querySelectorAll('th'), (cell, index) => ({ index, text: cell.textContent.trim() }));
  const old = headers(before);
  const fresh = headers(after);
  if (old.length === fresh.length) return [];
  const steps = runNow(alignedSteps(old, fresh, ({ text }) => ({ key: text, text, kind: '' })));
  return steps.map((step) => ({ before: step.before?.index, after: step.after?.index }) as Step<number>);
}

function* stepsBetween(before: Element, after: Element, columns: readonly Step<number>[]): Work<Step<Piece>[]> {
  const old = piecesOf(before);
  const fresh = piecesOf(after);
  const width = (side: 'before' | 'after'): number => columns.filter((step) => step[side] !== undefined).length;
  if (after.tagName === 'TR' && old.length === width('before') && fresh.length === width('after')) {
    return columns.map((step) => ({ before: old[step.before ?? -1], after: fresh[step.after ?? -1] }) as Step<Piece>);
  }
  if (after.tagName === 'PRE') {
    // The words after the fence, then the code. Either may be missing.
    const parts = [(piece: Piece): boolean => !!blockIn(piece), (piece: Piece): boolean => !blockIn(piece)];
    const steps = parts.map((isPart) => ({ before: old.find(isPart), after: fresh.find(isPart) }));
    return steps.filter((step) => step.before ?? step.after) as Step<Piece>[];
  }
  // Cells, a name and its value, and the one text of a paragraph correspond by position, however much they changed.
  const byPosition =
    old.length === fresh.length &&
    (old.length === 1 || after.matches('table, tr, dl > div')) &&
    old.every((piece, index) => kindOf(piece) === kindOf(fresh[index] ?? []));
  return byPosition
    ? old.map((piece, index) => ({ before: piece, after: fresh[index] as Piece }))
    : inTurns(yield* alignedSteps(old, fresh, toItem), kindOf);
}

function* markPair(before: Piece, after: Piece, parent: HTMLElement, columns: Step<number>[]): Work<Marks[]> {
  if (toItem(before).key === toItem(after).key) return [];
  const oldBlock = blockIn(before);
  const newBlock = blockIn(after);
  if (oldBlock && newBlock) return yield* markChanges(oldBlock, newBlock, columns);
  return yield* markWords(inlinesOf(before), inlinesOf(after), newBlock ?? parent);
}

/**
 * Marks in `after` how it differs from `before`, taking removed parts out of `before`, and returns the edits. The new
 * text stays as it was, so a selection in it still maps to the source.
 */
export function* markChanges(
  before: HTMLElement,
  after: HTMLElement,
  tableColumns: Step<number>[] = [],
): Work<Marks[]> {
  const differs = (name: string): boolean => before.getAttribute(name) !== after.getAttribute(name);
  const isRestyled = before.tagName !== after.tagName || ['data-task', 'start', 'align'].some(differs);
  if (isRestyled) after.classList.add('restyled');

  const columns = after.tagName === 'TABLE' ? columnSteps(before, after) : tableColumns;
  const steps = yield* stepsBetween(before, after, columns);

  const editsByStep: Marks[][] = [];
  // From the end, so that a removed piece always knows the node it goes before.
  let next: ChildNode | null = null;
  for (const step of [...steps].reverse()) {
    yield;
    if (step.before && step.after) {
      next = step.after[0] ?? next;
      editsByStep.push(yield* markPair(step.before, step.after, after, columns));
      continue;
    }
    const element = yield* markPiece(step.after ?? step.before, step.after ? 'added' : 'removed');
    if (!step.after) after.insertBefore(element, next);
    next = element;
    // A column that came, went or was aligned anew is one edit, which its header stands for.
    if (element.tagName !== 'TD' || columns.length === 0) editsByStep.push([[element]]);
  }
  const edits = editsByStep.reverse().flat();
  if (isRestyled && after.tagName !== 'TD') {
    const isOwn = edits[0]?.[0].closest('li, ol') === after.closest('li, ol') && !after.matches('ol');
    if (isOwn) edits[0]?.push(after);
    else edits.unshift([after]);
  }
  return edits.length > 1 && after.matches('tr, dl > div') ? [edits.flat() as Marks] : edits;
}
