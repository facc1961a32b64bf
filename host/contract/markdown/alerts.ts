import type { Blockquote, Paragraph, Parent, PhrasingContent, Text } from 'mdast';
import { pointAfter, positionOver, spanOf, type AlertKind, type Position } from './nodes.js';
import { matchAt, type Rule } from './rule.js';

const NAMES: Record<AlertKind, string> = {
  note: 'note info abstract summary example question todo 说明 备注 注 信息',
  tip: 'tip hint success 提示 建议 技巧',
  important: 'important 重要',
  warning: 'warning warn attention 警告 注意 风险',
  caution: 'caution danger error failure bug 危险 小心 错误',
};

/** GitHub's `[!WARNING]`, also in bold, with Obsidian's sign for folding or with a colon. */
const MARKER = /((?:\*\*)?\[!)([^\s\]]{1,12})\](?:[+-](?=\s))?[:：]?(?:\*\*)?[:：]?/y;
/** The older ways: a first word in bold, in Chinese brackets or before a colon, perhaps with an emoji. */
const FIRST_WORD = /[^\w\n`"“[\u4e00-\u9fff]{0,8}([A-Za-z\u4e00-\u9fff]{1,12})(?:[!！]?\*\*|[:：](?!\/)|】)/y;
const MARKS = />[^\w\n]{0,8}(?:\[!|\*\*|【|[A-Za-z\u4e00-\u9fff]{1,12}[:：])/;

function kindOf(name = ''): AlertKind | undefined {
  const kinds = Object.keys(NAMES) as AlertKind[];
  return kinds.find((kind) => NAMES[kind].split(' ').includes(name.toLowerCase()));
}

/** What is left of a paragraph after its marker, or undefined if the marker is not plain text, as in a link. */
function afterMarker({ children }: Paragraph, end: number, text: string): PhrasingContent[] | undefined {
  const rest = children.filter((node) => spanOf(node).end > end);
  if (children.slice(0, children.length - rest.length).some((node) => !/^(?:text|strong)$/.test(node.type)))
    return undefined;
  const [first] = rest;
  if (first && spanOf(first).start < end) {
    const marker = text.slice(spanOf(first).start, end);
    if (first.type !== 'text' || !first.value.startsWith(marker)) return undefined;
    const position = positionOver(first);
    rest[0] = {
      ...first,
      value: first.value.slice(marker.length),
      position: { ...position, start: pointAfter(position.start, marker) },
    };
  }
  while (rest[0]?.type === 'break' || (rest[0]?.type === 'text' && rest[0].value.trim() === '')) rest.shift();
  return rest[0]?.type === 'text' ? [withoutLeadingSpace(rest[0], text), ...rest.slice(1)] : rest;
}

function withoutLeadingSpace(node: Text, text: string): Text {
  const position = positionOver(node);
  const gap = matchAt(/[ \t]*(?:\n[ \t>]*)?/y, text, spanOf(node).start)?.[0] ?? '';
  const value = gap === '' ? node.value : node.value.replace(/^[ \t]*\n?/, '');
  return { ...node, value, position: { ...position, start: pointAfter(position.start, gap) } };
}

function readAlert(quote: Blockquote, text: string): void {
  const [paragraph] = quote.children;
  if (paragraph?.type !== 'paragraph') return;
  const { start } = spanOf(paragraph);
  const [marker, opening = '', name = ''] = matchAt(MARKER, text, start) ?? [];
  const alert = kindOf(marker ? name : matchAt(FIRST_WORD, text, start)?.[1]);
  const rest = marker && alert ? afterMarker(paragraph, start + marker.length, text) : undefined;
  if (!alert || (marker && !rest)) return;
  quote.data = { alert };
  if (!rest) return;
  const nameStart = pointAfter(positionOver(paragraph).start, opening);
  const position: Position = { start: nameStart, end: pointAfter(nameStart, name) };
  const word: Text = { type: 'text', value: name, position };
  const title: Paragraph = { type: 'paragraph', data: { isAlertTitle: true }, children: [word], position };
  const body = rest[0] ? [{ ...paragraph, children: rest, position: positionOver(rest[0], paragraph) }] : [];
  quote.children.splice(0, 1, title, ...body);
}

function readAlerts(parent: Parent, text: string): void {
  for (const node of parent.children) {
    if (node.type === 'blockquote') readAlert(node, text);
    if ('children' in node && node.type !== 'paragraph') readAlerts(node, text);
  }
}

/** A quote that begins with `[!WARNING]` or `Note:` is an alert. */
export function alerts(text: string): Rule | undefined {
  return MARKS.test(text) ? { tree: { transforms: [(root) => readAlerts(root, text)] } } : undefined;
}
