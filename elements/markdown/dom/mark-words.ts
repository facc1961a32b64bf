import type { Span } from '../../../host/contract/text.js';
import { splitWords } from '../../../host/contract/words.js';
import { alignedSteps } from '../compare/align.js';
import { tokenEdits, wordEdits, type Edit } from '../compare/word-diff.js';
import type { Work } from '../work.js';
import { copyText } from './struck-text.js';
import { chromeElement, pointAt, textNodes } from './text-nodes.js';

/** A child block, or the run of text and inline elements between two. */
export type Piece = ChildNode[];

/** The marked elements of one edit, in reading order. */
export type Marks = [HTMLElement, ...HTMLElement[]];

/** Changed words in one paragraph are one edit, unless this many unchanged characters lie between them. */
const MIN_EDIT_DISTANCE = 160;

export function textOf(piece: Piece): string {
  return piece.map((node) => node.textContent).join('');
}

export function wrap(node: Text, wrapper: HTMLElement): HTMLElement {
  wrapper.classList.add('change');
  node.replaceWith(wrapper);
  wrapper.append(node);
  return wrapper;
}

function wrapInserted(nodes: readonly Text[], span: Span): HTMLElement[] {
  const marks: HTMLElement[] = [];
  let offset = 0;
  for (const node of nodes) {
    const start = Math.max(0, span.start - offset);
    const end = Math.min(node.length, span.end - offset);
    offset += node.length;
    if (start >= end) continue;
    if (end < node.length) node.splitText(end);
    // Split even at 0, so that `node` stays where earlier edits expect it.
    marks.push(wrap(node.splitText(start), document.createElement('ins')));
  }
  return marks;
}

/** Elements that set their text apart, so that struck words which only followed one must not join it. */
const SET_APART = '.formula, .number, code, kbd, sub, sup';

/** `from` is the earlier text node in which the removed words began. */
function insertRemoved(
  nodes: readonly Text[],
  position: number,
  text: Text,
  fallback: Element,
  from?: Text,
): HTMLElement {
  const removed = chromeElement('del', 'change');
  removed.append(text);
  const [node, offset] = pointAt(nodes, position, 'end') ?? [];
  if (!node || offset === undefined) {
    fallback.append(removed);
    return removed;
  }
  if (offset < node.length) node.splitText(offset);
  const around = node.parentElement?.closest(SET_APART);
  const isAtEnd = around && textNodes(around).findLast(({ length }) => length > 0) === node;
  const follows = isAtEnd && offset > 0 && !from?.parentElement?.closest(SET_APART);
  (follows ? around : node).after(removed);
  return removed;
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
function markFormatting(before: Piece, after: Piece, parent: HTMLElement): HTMLElement[] {
  const inlines = (piece: Piece): HTMLElement[] =>
    piece.flatMap((node) => (node instanceof HTMLElement ? [node, ...node.querySelectorAll<HTMLElement>('*')] : []));
  const keyOf = (element: Element): string => `${element.tagName}:${element.textContent}`;
  const oldInlines = inlines(before);
  const newInlines = inlines(after);
  const oldKeys = new Set(oldInlines.map(keyOf));
  const newKeys = new Set(newInlines.map(keyOf));
  const oldText = textOf(before);
  const newText = textOf(after);
  const marks = newInlines.filter((element) => !oldKeys.has(keyOf(element)) && oldText.includes(element.textContent));
  if (oldInlines.some((element) => !newKeys.has(keyOf(element)) && newText.includes(element.textContent)))
    marks.unshift(parent);
  for (const element of marks) element.classList.add('restyled');

  const addressOf = (element: Element): string =>
    element.getAttribute('href') ?? element.getAttribute('data-file') ?? '';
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
    marks.push(note);
  }
  return marks;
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

/** Lines of code that came or went together are one edit, and each edited line is another. */
function isOneCodeEdit(first: Edit, second: Edit, oldText: string, newText: string): boolean {
  const isWholeLines = (text: string, { start, end }: Span): boolean =>
    [start, end].every((offset) => offset === 0 || text[offset - 1] === '\n');
  const [isFirstWhole, isSecondWhole] = [first, second].map(
    ({ before, after }) => isWholeLines(oldText, before) && isWholeLines(newText, after),
  );
  const between = newText.slice(first.after.end, second.after.start);
  return isFirstWhole === isSecondWhole && !between.includes('\n');
}

/** An item's number follows from the items before it, so a new one is no edit of its own. */
function numberLength([node]: Piece): number {
  return node instanceof Element && node.matches('.number') ? node.textContent.trimEnd().length : -1;
}

/** Marks in `after` the words that differ from `before`, and returns the edits that they make up. */
export function* markWords(before: Piece, after: Piece, parent: HTMLElement): Work<Marks[]> {
  const oldText = textOf(before);
  const newText = textOf(after);
  const oldNodes = before.flatMap(textNodes);
  const nodes = after.flatMap(textNodes);
  const numberEnd = numberLength(after);
  const isCode = parent.tagName === 'PRE';
  const restyled = isCode ? [] : markFormatting(before, after, parent);
  const edits = isCode ? yield* codeEdits(oldText, newText) : tokenEdits(tokensOf(oldNodes), tokensOf(nodes));
  const isOneEdit = (first: Edit, second: Edit): boolean =>
    isCode ? isOneCodeEdit(first, second, oldText, newText) : second.after.start - first.after.end < MIN_EDIT_DISTANCE;

  const groups: HTMLElement[][] = [];
  let next: Edit | undefined;
  // From the end, so that each edit leaves the offsets of those before it as they were.
  for (const edit of edits.reverse()) {
    const marks = wrapInserted(nodes, edit.after);
    const removed = oldText.slice(edit.before.start, edit.before.end);
    if (removed !== '') {
      const struck = copyText(oldNodes, removed, edit.before.start);
      const [from] = pointAt(oldNodes, edit.before.start, 'start') ?? [];
      marks.unshift(insertRemoved(nodes, edit.after.start, struck, parent, from));
    }
    yield;
    if (edit.after.end <= numberEnd) continue;
    if (next && isOneEdit(edit, next)) groups.at(-1)?.unshift(...marks);
    else groups.push(marks);
    next = edit;
  }
  const [first = [], ...rest] = groups.reverse();
  return [[...first, ...restyled], ...rest].filter((marks): marks is Marks => marks.length > 0);
}
