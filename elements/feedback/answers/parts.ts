import type { Heading, List, Nodes, RootContent, Table } from 'mdast';
import { LimitReached } from '../../markdown/render/limits.js';
import { parse } from '../../markdown/render/parse.js';

/** An answer that is longer, or slower to parse, is shown only as a whole. */
const MAX_ANSWER_LENGTH = 30_000;
const PARSE_MS = 500;

/** A stretch of the answer that is about one thing: a list's item, a table's row, a section or a paragraph. */
export interface Part {
  markdown: string;
  /** What it says, less any code blocks. */
  words: string;
  /** The words of what stands over it: headings, and the item that holds its list. */
  context: string;
  /** Its number in a numbered list. */
  number?: number | undefined;
}

function wordsOf(node: Nodes): string {
  if (node.type === 'code') return '';
  if ('value' in node) return node.value;
  const isInline = ['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'link'].includes(node.type);
  return 'children' in node ? node.children.map(wordsOf).join(isInline ? '' : ' ') : ' ';
}

/** The nodes as a document of their own, without the indentation of the list that they are in. */
function markdownOf(source: string, nodes: readonly Nodes[]): string {
  const { offset = 0, column = 1 } = nodes[0]?.position?.start ?? {};
  const markdown = source.slice(offset, nodes.at(-1)?.position?.end.offset ?? 0);
  return column > 1 ? markdown.replace(new RegExp(`\\n {1,${column - 1}}`, 'g'), '\n') : markdown;
}

function partOf(source: string, nodes: readonly Nodes[], context: string): Part {
  return { markdown: markdownOf(source, nodes), words: nodes.map(wordsOf).join(' '), context };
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
    const goesOn = node.type === 'code' || (isIntroduced && node.type !== 'heading');
    if (last && goesOn) group.push(node);
    else groups.push([node]);
  }
  return groups;
}

function rowsOf(source: string, table: Table, context: string): Part[] {
  const rows = table.children.slice(1);
  const header = source.slice(table.position?.start.offset, rows[0]?.position?.start.offset);
  return rows.map((row) => ({ ...partOf(source, [row], context), markdown: header + markdownOf(source, [row]) }));
}

function itemsOf(source: string, list: List, context: string, isNested: boolean): Part[] {
  return list.children.flatMap(({ children }, index) => {
    const [first, ...rest] = children;
    const number = list.ordered && !isNested ? (list.start ?? 1) + index : undefined;
    const holdsList = first !== undefined && rest.some(({ type }) => type === 'list');
    const inner = holdsList ? partsIn(source, rest, `${context} ${wordsOf(first)}`, true) : [];
    return [{ ...partOf(source, children, context), number }, ...inner];
  });
}

function partsIn(source: string, nodes: readonly RootContent[], outerContext: string, isNested: boolean): Part[] {
  let headings: Heading[] = [];
  return groupsOf(nodes).flatMap((group) => {
    const [first] = group;
    const last = group.at(-1);
    if (first?.type === 'heading') headings = [...headings.filter(({ depth }) => depth < first.depth), first];
    const context = [outerContext, ...headings.map(wordsOf)].join(' ');
    const introduced = [context, ...group.slice(0, -1).map(wordsOf)].join(' ');
    if (last?.type === 'table') return rowsOf(source, last, introduced);
    if (last?.type !== 'list') return partOf(source, group, context);
    const items = itemsOf(source, last, introduced, isNested);
    return group.length > 1 ? [partOf(source, group, context), ...items] : items;
  });
}

/** Each part comes before the parts inside it. */
export function partsOf(answer: string): Part[] {
  if (answer.length > MAX_ANSWER_LENGTH) return [];
  try {
    return partsIn(answer, parse(answer, [], PARSE_MS).children, '', false);
  } catch (error) {
    if (error instanceof LimitReached) return [];
    throw error;
  }
}
