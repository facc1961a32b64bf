import type { Heading, List, Nodes, RootContent, Table } from 'mdast';
import type { Span } from '../../../host/contract/text.js';
import { collapse } from '../../markdown/compare/growth.js';
import { LimitReached } from '../../markdown/render/limits.js';
import { parse } from '../../markdown/render/parse.js';
import { labelOf } from './labels.js';
import { piecesOf, type Piece } from './pieces.js';

/** An answer that is longer, has more parts, or is slower to parse, is shown only as a whole. */
const MAX_ANSWER_LENGTH = 30_000;
const MAX_PARTS = 500;
const PARSE_MS = 500;

/** A stretch of the answer that is about one thing: a list's item, a table's row, a section or a paragraph. */
export interface Part extends Span {
  markdown: string;
  /** What it says, less any code blocks. */
  words: string;
  /** The words of what stands over it: headings, and the item that holds its list. */
  context: string;
  /** The words before the list that it holds, if it holds one. */
  lead?: string | undefined;
  /** The numbers that it is labelled with. */
  numbers: number[];
  isListItem?: boolean;
  /** Those of a paragraph that has several. */
  sentences?: Part[];
  /** The table that it is a row of. */
  table?: Span & { rowCount: number };
}

function wordsOf(node: Nodes): string {
  if (node.type === 'code') return '';
  if ('value' in node) return node.value;
  const isInline = ['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'link'].includes(node.type);
  return 'children' in node ? node.children.map(wordsOf).join(isInline ? '' : ' ') : ' ';
}

function wordsIn(nodes: readonly Nodes[]): string {
  return collapse(nodes.map(wordsOf).join(' '));
}

function spanOf(nodes: readonly Nodes[]): Span {
  return { start: nodes[0]?.position?.start.offset ?? 0, end: nodes.at(-1)?.position?.end.offset ?? 0 };
}

/** The nodes as a document of their own, without the indentation of the list that they are in. */
function markdownOf(source: string, nodes: readonly Nodes[]): string {
  const { start, end } = spanOf(nodes);
  const markdown = source.slice(start, end);
  const column = nodes[0]?.position?.start.column ?? 1;
  return column > 1 ? markdown.replace(new RegExp(`\\n {1,${column - 1}}`, 'g'), '\n') : markdown;
}

function partOf(source: string, nodes: readonly Nodes[], context: string): Part {
  const words = wordsIn(nodes);
  return { ...spanOf(nodes), markdown: markdownOf(source, nodes), words, context, numbers: labelOf(words) };
}

function isLabel(node: RootContent): boolean {
  if (node.type !== 'paragraph') return false;
  return /[:：]$/.test(wordsOf(node)) || node.children.every(({ type }) => type === 'strong' || type === 'inlineCode');
}

/** A heading, a quote or a line that ends in a colon introduces what follows, and code belongs to what precedes it. */
function groupsOf(nodes: readonly RootContent[]): RootContent[][] {
  const groups: RootContent[][] = [];
  for (const node of nodes) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    const isIntroduced = last?.type === 'heading' || last?.type === 'blockquote' || (last && isLabel(last));
    const standsAlone = node.type === 'heading' || (node.type === 'paragraph' && labelOf(wordsOf(node)).length > 0);
    const isNextQuote = node.type === 'blockquote' && last?.type === 'blockquote';
    const isOwnCode = node.type === 'code' && last?.type !== 'list' && last?.type !== 'table';
    if (last && (isOwnCode || (isIntroduced && !standsAlone && !isNextQuote))) group.push(node);
    else groups.push([node]);
  }
  return groups;
}

function rowsOf(source: string, node: Table, context: string): Part[] {
  const rows = node.children.slice(1);
  const table = { ...spanOf([node]), rowCount: rows.length };
  const header = source.slice(table.start, spanOf(rows).start);
  return rows.map((row) => ({
    ...partOf(source, [row], context),
    markdown: header + markdownOf(source, [row]),
    numbers: labelOf(wordsIn(row.children.slice(0, 1))),
    table,
  }));
}

/** As they are written, since an agent may skip a comment. A list of all `1.` counts up. */
function numbersOf(source: string, { children }: List): number[] {
  const written = children.map((item) => parseInt(source.slice(spanOf([item]).start), 10));
  return written.every((number) => number === 1) ? written.map((_, index) => index + 1) : written;
}

function itemsOf(source: string, list: List, context: string, isNested: boolean): Part[] {
  const numbers = list.ordered ? numbersOf(source, list) : undefined;
  return list.children
    .flatMap((item, index) => {
      const [first, ...rest] = item.children;
      const lead = first && rest.some(({ type }) => type === 'list') ? wordsIn([first]) : undefined;
      const inner = lead === undefined ? [] : partsIn(source, rest, `${context} ${lead}`, true);
      const part = partOf(source, item.children, context);
      const own = numbers?.slice(index, index + 1) ?? part.numbers;
      return [{ ...part, ...spanOf([item]), lead, numbers: own, isListItem: true }, ...inner];
    })
    .map((part) => (isNested ? { ...part, numbers: [] } : part));
}

/** A paragraph that turns from one comment to the next is its pieces, and no part itself. */
function paragraphsOf(source: string, group: readonly RootContent[], context: string): Part[] {
  const whole = partOf(source, group, context);
  const last = group.at(-1);
  if (last?.type !== 'paragraph' || last.position?.start.column !== 1) return [whole];
  const asPart = (piece: Piece, index: number): Part => {
    const start = index === 0 && labelOf(piece.words).length === 0 ? whole.start : piece.start;
    const words = start < piece.start ? `${wordsIn(group.slice(0, -1))} ${piece.words}` : piece.words;
    const markdown = source.slice(start, piece.end).trim();
    return { start, end: piece.end, markdown, words, context, numbers: labelOf(words) };
  };
  const pieces = piecesOf(source, last);
  if (pieces.length > 1) return pieces.map(asPart);
  const sentences = piecesOf(source, last, () => true).map(asPart);
  return [sentences.length > 1 ? { ...whole, sentences } : whole];
}

function partsIn(source: string, nodes: readonly RootContent[], outerContext: string, isNested: boolean): Part[] {
  let headings: Heading[] = [];
  return groupsOf(nodes).flatMap((group) => {
    const [first] = group;
    const last = group.at(-1);
    if (first?.type === 'heading') headings = [...headings.filter(({ depth }) => depth < first.depth), first];
    const context = [outerContext, ...headings.map(wordsOf)].join(' ');
    const lead = wordsIn(group.slice(0, -1));
    const introduced = `${context} ${lead}`;
    if (last?.type === 'table') return rowsOf(source, last, introduced);
    if (last?.type !== 'list') return paragraphsOf(source, group, context);
    const whole = { ...partOf(source, group, context), lead };
    const items = itemsOf(source, last, introduced, isNested || (group.length > 1 && whole.numbers.length > 0));
    return group.length > 1 ? [whole, ...items] : items;
  });
}

/** Each part comes before the parts inside it. */
export function partsOf(answer: string): Part[] {
  if (answer.length > MAX_ANSWER_LENGTH) return [];
  try {
    const parts = partsIn(answer, parse(answer, [], PARSE_MS).children, '', false);
    return parts.length > MAX_PARTS ? [] : parts;
  } catch (error) {
    if (error instanceof LimitReached) return [];
    throw error;
  }
}
