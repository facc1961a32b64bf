import type { Span } from '../../../host/contract/text.js';
import { splitWords } from '../../../host/contract/words.js';
import { alignedSteps, type Item, type Step } from '../compare/align.js';
import { tokenEdits, wordEdits, type Edit } from '../compare/word-diff.js';
import { mapWork, runNow, type Work } from '../work.js';
import { copyText } from './struck-text.js';
import { CHROME, chromeElement, pointAt, textNodes } from './text-nodes.js';

const BLOCK_TAGS = /^(?:BLOCKQUOTE|D[DLT]|DIV|H[1-6R]|LI|[OU]L|P|PRE|TABLE|TBODY|THEAD|T[DHR])$/;

/** A child block, or the run of text and inline elements between two. */
type Piece = ChildNode[];

function blockIn(piece: Piece): Element | undefined {
  const [node] = piece;
  return node instanceof Element && BLOCK_TAGS.test(node.tagName) ? node : undefined;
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

function textOf(piece: Piece): string {
  return piece.map((node) => node.textContent).join('');
}

function toItem(piece: Piece): Item {
  const key = piece.map((node) => (node instanceof Element ? node.outerHTML : node.textContent)).join('');
  return { key: key.trim(), text: textOf(piece), kind: blockIn(piece)?.tagName ?? 'text' };
}

/** Marks a whole block as added, or as removed and so no part of the document's text. */
export function* markWhole(element: Element, change: 'added' | 'removed'): Work {
  element.classList.add(change);
  const nodes = textNodes(element).filter((node) => node.data.trim() !== '');
  yield* mapWork(nodes, (node) => wrap(node, document.createElement(change === 'added' ? 'ins' : 'del')));
  if (change === 'removed') element.setAttribute(CHROME, '');
}

function wrap(node: Text, wrapper: HTMLElement): void {
  wrapper.classList.add('change');
  node.replaceWith(wrapper);
  wrapper.append(node);
}

function wrapInserted(nodes: readonly Text[], span: Span): void {
  let offset = 0;
  for (const node of nodes) {
    const start = Math.max(0, span.start - offset);
    const end = Math.min(node.length, span.end - offset);
    offset += node.length;
    if (start >= end) continue;
    if (end < node.length) node.splitText(end);
    // Split even at 0, so that `node` stays where earlier edits expect it.
    wrap(node.splitText(start), document.createElement('ins'));
  }
}

function insertRemoved(nodes: readonly Text[], position: number, text: Text, fallback: Element): void {
  const removed = chromeElement('del', 'change');
  removed.append(text);
  const [node, offset] = pointAt(nodes, position, 'end') ?? [];
  if (!node || offset === undefined) {
    fallback.append(removed);
    return;
  }
  if (offset < node.length) node.splitText(offset);
  node.after(removed);
}

/** Code is compared line by line first, so that words are never matched across lines. */
function* codeEdits(before: string, after: string): Work<Edit[]> {
  const lines = (text: string): string[] => text.split(/(?<=\n)/);
  const edits: Edit[] = [];
  let oldOffset = 0;
  let newOffset = 0;
  const shift = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });
  const steps = yield* alignedSteps(lines(before), lines(after), (text) => ({ key: text, text, kind: '' }));
  for (const { before: old = '', after: fresh = '' } of steps) {
    const whole = { before: { start: 0, end: old.length }, after: { start: 0, end: fresh.length } };
    const inLine = old === fresh ? [] : old && fresh ? wordEdits(old, fresh, true) : [whole];
    for (const edit of inLine)
      edits.push({ before: shift(edit.before, oldOffset), after: shift(edit.after, newOffset) });
    oldOffset += old.length;
    newOffset += fresh.length;
    yield;
  }
  return edits;
}

/** Marks words that stayed but gained or lost formatting, and spells out a reference's new address. */
function markFormatting(before: Piece, after: Piece, parent: Element): void {
  const inlines = (piece: Piece): Element[] =>
    piece.flatMap((node) => (node instanceof Element ? [node, ...node.querySelectorAll('*')] : []));
  const keyOf = (element: Element): string => `${element.tagName}:${element.textContent}`;
  const oldInlines = inlines(before);
  const newInlines = inlines(after);
  const oldKeys = new Set(oldInlines.map(keyOf));
  const newKeys = new Set(newInlines.map(keyOf));
  const oldText = textOf(before);
  const newText = textOf(after);
  if (oldInlines.some((element) => !newKeys.has(keyOf(element)) && newText.includes(element.textContent)))
    parent.classList.add('restyled');
  for (const element of newInlines) {
    if (!oldKeys.has(keyOf(element)) && oldText.includes(element.textContent)) element.classList.add('restyled');
  }

  const addressOf = (element: Element): string => element.getAttribute('href') ?? '';
  const oldAddresses = new Set(oldInlines.map(addressOf));
  const newAddresses = new Set(newInlines.map(addressOf));
  const dropped = [...oldAddresses].filter((address) => address !== '' && !newAddresses.has(address));
  for (const link of newInlines) {
    const address = addressOf(link);
    // An inline link's address is part of the text.
    if (link.matches(':has(+ .destination, > .destination)')) continue;
    if (address === '' || oldAddresses.has(address) || address === link.textContent) continue;
    const mark = (tag: string, text: string): Element =>
      Object.assign(document.createElement(tag), { className: 'change', textContent: text });
    const note = chromeElement('span', 'address');
    note.append(...dropped.splice(0, 1).map((old) => mark('del', old)), mark('ins', address));
    link.after(note);
  }
}

/** A piece's words, less the space at its end. An address or a stand-in is compared whole. */
function tokensOf(nodes: readonly Text[]): string[] {
  const tokens: string[] = [];
  let prose = '';
  for (const { data, parentElement } of nodes) {
    if (!parentElement?.matches('.destination, .invisible')) {
      prose += data;
      continue;
    }
    for (const token of [...splitWords(prose), ...data.split(/([()]|\s+)/).filter(Boolean)]) tokens.push(token);
    prose = '';
  }
  return tokens.concat(splitWords(prose.trimEnd()));
}

function* markWords(before: Piece, after: Piece, parent: Element): Work {
  const oldText = textOf(before);
  const newText = textOf(after);
  const oldNodes = before.flatMap(textNodes);
  const nodes = after.flatMap(textNodes);
  if (parent.tagName !== 'PRE') markFormatting(before, after, parent);
  const edits =
    parent.tagName === 'PRE' ? yield* codeEdits(oldText, newText) : tokenEdits(tokensOf(oldNodes), tokensOf(nodes));
  // From the end, so that each edit leaves the offsets of those before it as they were.
  for (const edit of edits.reverse()) {
    wrapInserted(nodes, edit.after);
    const removed = oldText.slice(edit.before.start, edit.before.end);
    if (removed !== '') insertRemoved(nodes, edit.after.start, copyText(oldNodes, removed, edit.before.start), parent);
    yield;
  }
}

function* markPiece(piece: Piece, change: 'added' | 'removed'): Work<Element> {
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
    old.every((piece, index) => blockIn(piece)?.tagName === blockIn(fresh[index] ?? [])?.tagName);
  return byPosition
    ? old.map((piece, index) => ({ before: piece, after: fresh[index] as Piece }))
    : yield* alignedSteps(old, fresh, toItem);
}

/**
 * Marks in `after` how it differs from `before`, taking removed parts out of `before`. The new text stays
 * as it was, so a selection in it still maps to the source.
 */
export function* markChanges(before: Element, after: Element, tableColumns: Step<number>[] = []): Work {
  const differs = (name: string): boolean => before.getAttribute(name) !== after.getAttribute(name);
  if (before.tagName !== after.tagName || ['data-task', 'start', 'align'].some(differs))
    after.classList.add('restyled');

  const columns = after.tagName === 'TABLE' ? columnSteps(before, after) : tableColumns;
  const steps = yield* stepsBetween(before, after, columns);

  // From the end, so that a removed piece always knows the node it goes before.
  let next: ChildNode | null = null;
  for (const step of [...steps].reverse()) {
    yield;
    if (!step.after) {
      next = after.insertBefore(yield* markPiece(step.before, 'removed'), next);
    } else if (!step.before) {
      next = yield* markPiece(step.after, 'added');
    } else {
      const oldBlock = blockIn(step.before);
      const newBlock = blockIn(step.after);
      next = step.after[0] ?? next;
      if (toItem(step.before).key === toItem(step.after).key) continue;
      if (oldBlock && newBlock) yield* markChanges(oldBlock, newBlock, columns);
      else yield* markWords(step.before, step.after, after);
    }
  }
}
