import type { Nodes, RootContent } from 'mdast';
import type { FeedbackComment } from '../../host/contract/feedback/comments.js';
import type { Span } from '../../host/contract/text.js';
import { LimitReached } from '../markdown/render/limits.js';
import { parse } from '../markdown/render/parse.js';

/** An answer that is longer, or slower to parse, is shown only as a whole. */
const MAX_ANSWER_LENGTH = 30_000;
const PARSE_MS = 500;
/** A shorter quote turns up in sentences that are not about it. */
const MIN_QUOTE_LENGTH = 12;

/** A run of the characters of a path, and then its lines as in `a.ts:3-5` or `a.ts#L3`. */
const FILE_NAME = /([\p{L}\p{N}_@./\\-]+)(?:(?::|#L)(\d+)(?:[-–]L?(\d+))?)?/gu;
const LINES = /\b(?:lines?\s+|L)(\d+)(?:\s*(?:[-–]|to)\s*L?(\d+))?\b|第\s*(\d+)(?:\s*[-–~到至]\s*(\d+))?\s*行/gi;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** A stretch of the answer that is about one thing: a list's item, a table's row, a section or a paragraph. */
interface Part {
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

function spanOf(nodes: readonly Nodes[]): Span {
  return { start: nodes[0]?.position?.start.offset ?? 0, end: nodes.at(-1)?.position?.end.offset ?? 0 };
}

/** The nodes as a document of their own, without the indentation of the list that they are in. */
function markdownOf(source: string, nodes: readonly Nodes[]): string {
  const { start, end } = spanOf(nodes);
  const indent = (nodes[0]?.position?.start.column ?? 1) - 1;
  return source.slice(start, end).replace(new RegExp(`\\n {1,${indent || 1}}`, 'g'), indent > 0 ? '\n' : '$&');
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

function isLabel(node: RootContent): boolean {
  if (node.type !== 'paragraph') return false;
  return /[:：]$/.test(wordsOf(node)) || node.children.every(({ type }) => type === 'strong' || type === 'inlineCode');
}

/** Each part comes before the parts inside it. */
function partsOf(source: string, nodes: readonly RootContent[], context = ''): Part[] {
  const partFrom = (within: readonly Nodes[], over: string, markdown = markdownOf(source, within)): Part => ({
    markdown,
    words: within.map(wordsOf).join(' '),
    context: over,
  });
  return groupsOf(nodes).flatMap((group) => {
    const last = group.at(-1);
    const over = [context, ...group.slice(0, -1).map(wordsOf)].join(' ');
    if (last?.type === 'table') {
      const [head, first] = last.children;
      const header = source.slice(spanOf([last]).start, first ? spanOf([first]).start : 0);
      const rows = head ? last.children.slice(1) : [];
      return rows.map((row) => partFrom([row], over, `${header}${markdownOf(source, [row])}`));
    }
    if (last?.type !== 'list') return partFrom(group, context);
    const items = last.children.flatMap(({ children }, index) => {
      const number = last.ordered && context === '' ? (last.start ?? 1) + index : undefined;
      const holdsList = children.some(({ type }) => type === 'list');
      const inner = holdsList ? partsOf(source, children.slice(1), `${over} ${wordsOf(children[0] ?? last)}`) : [];
      return [{ ...partFrom(children, over), number }, ...inner];
    });
    return group.length > 1 ? [partFrom(group, context), ...items] : items;
  });
}

/** What some words point at. */
interface Mentions {
  paths: Set<string>;
  /** Whether they name a file that has no comment, or a name that several files have. */
  namesOtherFile: boolean;
  lines: [number, number][];
}

function mentionsIn(words: string, paths: readonly string[]): Mentions {
  const found: Mentions = { paths: new Set(), namesOtherFile: false, lines: [] };
  const addLines = (first: string | undefined, last = first): void => {
    if (first !== undefined) found.lines.push([Number(first), Number(last)]);
  };
  // A name with a space or a Chinese character cannot be told from the words around it, so it is looked for whole.
  const isUnusual = (path: string): boolean => /[^\w@./-]/.test(path);
  let rest = words;
  for (const path of paths.filter(isUnusual).sort((a, b) => b.length - a.length)) {
    if (rest.includes(path)) found.paths.add(path);
    rest = rest.replaceAll(path, ' file');
  }
  for (const [, written = '', first, last] of rest.replace(UNSPACED, ' ').matchAll(FILE_NAME)) {
    const name = written.replaceAll('\\', '/').replace(/^\.\/|\.+$/g, '');
    const [only, ...others] = paths.includes(name) ? [name] : paths.filter((path) => path.endsWith(`/${name}`));
    if (only !== undefined && others.length === 0) found.paths.add(only);
    else if (only !== undefined || /(?:\/.*\.\w+|\w\.[a-z]{1,4})$/.test(name)) found.namesOtherFile = true;
    if (/[a-z]/i.test(name)) addLines(first, last);
  }
  for (const [, first, last, firstInChinese, lastInChinese] of words.matchAll(LINES))
    addLines(first ?? firstInChinese, last ?? lastInChinese);
  return found;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The comments that a part may be about. Empty if it points at none. */
function candidatesFor(part: Part, comments: readonly FeedbackComment[], paths: readonly string[]): FeedbackComment[] {
  const own = mentionsIn(part.words, paths);
  const over = mentionsIn(part.context, paths);
  const file = own.paths.size > 0 || (own.namesOtherFile && over.paths.size === 0) ? own : over;
  if (file.paths.size === 0 && file.namesOtherFile && paths.length > 0) return [];
  const inFile = comments.filter(({ anchor }) => file.paths.size === 0 || file.paths.has(anchor.document?.path ?? ''));
  const words = squeezed(part.words);
  const quoted = inFile.filter(({ anchor }) => {
    const quote = squeezed(anchor.quote);
    return quote.length >= MIN_QUOTE_LENGTH && words.includes(quote);
  });
  const onLines = inFile.filter(({ anchor: { whole, lines } }) =>
    own.lines.some(([first, last]) => !whole && first <= lines[1] && last >= lines[0]),
  );
  const agreed = onLines.filter((comment) => quoted.includes(comment));
  if (agreed.length > 0 && own.lines.length === 1 && own.paths.size <= 1) return agreed;
  const pointedAt = [...new Set([...quoted, ...onLines])];
  if (own.paths.size > 1) return inFile;
  // Lines that match no comment may have moved, or be another place in the file.
  return pointedAt.length > 0 || own.lines.length > 0 || own.paths.size === 0 ? pointedAt : inFile;
}

/** A numbered list goes by order if it has one item for each comment, and some of them prove it and none deny it. */
function byOrder(
  parts: readonly Part[],
  candidates: ReadonlyMap<Part, FeedbackComment[]>,
  comments: readonly FeedbackComment[],
): Map<string, string> | undefined {
  const items = parts.filter(({ number }) => number !== undefined);
  if (items.length !== comments.length || items.some(({ number }, index) => number !== index + 1)) return undefined;
  const pairs = comments.map((comment, index) => {
    const item = items[index] as Part;
    return { comment, item, named: candidates.get(item) ?? [] };
  });
  if (pairs.some(({ comment, named }) => named.length > 0 && !named.includes(comment))) return undefined;
  // Without any proof it may as well be a list of steps.
  if (pairs.every(({ named }) => named.length === 0)) return undefined;
  return new Map(pairs.map(({ comment, item }) => [comment.id, item.markdown]));
}

function treeOf(answer: string): RootContent[] {
  try {
    return answer.length > MAX_ANSWER_LENGTH ? [] : parse(answer, [], PARSE_MS).children;
  } catch (error) {
    if (error instanceof LimitReached) return [];
    throw error;
  }
}

/**
 * By comment id, the part of the agent's answer that is about that comment and no other. A part is matched by the path,
 * lines or quote that it names, or by its place in a numbered list if `mayGoByOrder`. What is unclear is left out.
 */
export function matchAnswers(
  answer: string,
  comments: readonly FeedbackComment[],
  mayGoByOrder: boolean,
): Map<string, string> {
  const paths = [...new Set(comments.flatMap(({ anchor }) => anchor.document?.path ?? []))];
  const parts = partsOf(answer, treeOf(answer));
  const candidates = new Map(parts.map((part) => [part, candidatesFor(part, comments, paths)]));
  const ordered = mayGoByOrder ? byOrder(parts, candidates, comments) : undefined;
  if (ordered) return ordered;
  const matched = new Map<string, Part[]>();
  for (const [part, [only, ...others]] of candidates) {
    if (!only || others.length > 0) continue;
    const earlier = matched.get(only.id) ?? [];
    if (!earlier.some(({ words }) => words.includes(part.words))) matched.set(only.id, [...earlier, part]);
  }
  return new Map([...matched].map(([id, found]) => [id, found.map(({ markdown }) => markdown).join('\n\n')]));
}
