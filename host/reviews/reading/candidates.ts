import { QUOTES, unwrap } from '../../reading/decoration.js';
import { joinWrapped, splitLabel, type Line } from '../../reading/line.js';
import { isLabel, isUnder, offeredGroups } from './groups.js';
import * as phrases from './phrases.js';
import { tableCandidates } from './table-candidates.js';

interface Item {
  line: Line;
  children: Item[];
}

const MAX_VALUE_WORDS = 2;
const MAX_VALUE_LENGTH = 24;
const FOOTNOTE_MARK = /\[\^\d{1,3}\](?=[.。]?$)/;
const ID = /^\[?[A-Z]{1,3}-?(\d{1,3})(?:\]|[:：.)]) ?/;

function isRemark({ text, marker }: Line): boolean {
  return marker === 'cross' || phrases.isLeftOut(text) || phrases.saysNothing(text) || phrases.isChatter(text);
}

function labelOf(line: Line): string {
  // A field can be in italics as a whole.
  const { label, rest } = splitLabel(line.lead === line.text ? { ...line, lead: '' } : line);
  return rest === '' && !phrases.introduces(line.text) ? '' : label;
}

/** Whether a line is the rest of a sentence that was wrapped. */
function goesOn(line: Line, sentence: Line): boolean {
  const isField = phrases.ARGUMENT_FIELD.test(labelOf(line)) || phrases.CANDIDATE_FIELD.test(labelOf(line));
  if (line.kind !== 'text' || !line.follows || isField || phrases.isChatter(line.text)) return false;
  const isOpen = !phrases.isFinished(sentence.text) && sentence.text !== sentence.lead;
  return isOpen && (isUnder(line, sentence) || /^[\p{Ll}\p{Lo}\d`(]/u.test(line.text));
}

/** Nests by indentation as the model meant it, which is looser than Markdown's rule. */
function nest(lines: Line[], isItem: (line: Line) => boolean): Item[] {
  const items: Item[] = [];
  const path: Item[] = [];
  for (const line of lines) {
    const last = path.at(-1);
    if (last && goesOn(line, last.line)) {
      last.line = { ...last.line, text: joinWrapped(last.line.text, line.text) };
      continue;
    }
    // The words under a title that stands alone belong to it, indented or not.
    const isBody = last?.line.text === last?.line.lead && line.kind === 'text' && line.follows;
    while (!isBody && path.length > 0 && !isUnder(line, (path.at(-1) as Item).line)) path.pop();
    const siblings = path.at(-1)?.children ?? (isItem(line) ? items : undefined);
    if (!siblings || line.kind === 'rule' || line.kind === 'row') continue;
    const item = { line, children: [] };
    siblings.push(item);
    path.push(item);
  }
  return items;
}

function wordsOf(line: Line): string {
  if (line.kind === 'code')
    return line.text
      .split('\n')
      .flatMap((code) => (code.trim() ? `\`${code.trim()}\`` : []))
      .join('; ');
  const text = phrases.CANDIDATE_FIELD.test(labelOf(line)) ? splitLabel(line).rest : line.text;
  return unwrap(phrases.withoutPointer(text).replace(FOOTNOTE_MARK, ''), QUOTES);
}

/** Joins statements so that each can still be told from the next. */
function joined(statements: string[]): string {
  return statements.reduce((all, next, index) => {
    const last = statements[index - 1] ?? '';
    const isClosed = last === '' || phrases.isFinished(last) || phrases.introduces(last);
    const stop = isClosed ? '' : /\p{Script=Han}/u.test(last) ? '；' : ';';
    return joinWrapped(all + stop, next);
  }, '');
}

function isValue(text: string): boolean {
  const isShort = text.split(' ').length <= MAX_VALUE_WORDS && text.length <= MAX_VALUE_LENGTH;
  return isShort && !phrases.isFinished(text) && !/\p{Script=Han}{5}/u.test(text);
}

/** A statement and its details are one candidate. Under a label, each statement is one. */
function candidatesOf({ line, children }: Item): string[] {
  if (line.kind !== 'code' && isRemark(line)) return [];
  const end = children.findIndex((child) => phrases.introduces(child.line.text) && isRemark(child.line));
  const details = children
    .slice(0, end < 0 ? undefined : end)
    .filter((child) => !phrases.ARGUMENT_FIELD.test(labelOf(child.line)));
  const fields = details.filter((child) => phrases.CANDIDATE_FIELD.test(labelOf(child.line)));
  if (fields.length > 0) return fields.flatMap(candidatesOf);
  const words = wordsOf(line);
  const statements = details.flatMap(candidatesOf);
  if (statements.length === 0) return phrases.introduces(words) ? [] : [words];
  const name = words.replace(/[:：]$/, '');
  if (name === '' || phrases.isOnlyCategory(name)) return statements;
  if (!isLabel(line, undefined) && !isValue(words)) return [joined([words, ...statements])];
  if (phrases.namesOtherMatter(name) && !phrases.introduces(words)) return [];

  const label = phrases.introduces(words) ? words : `${words}${/\p{Script=Han}$/u.test(words) ? '：' : ':'}`;
  const belongTogether =
    statements.every(isValue) || details.some(({ line }) => line.kind !== 'item' || line.marker === 'number');
  return belongTogether ? [joined([label, ...statements])] : statements.map((each) => joinWrapped(label, each));
}

function isStatement(line: Line): boolean {
  const isField = phrases.CANDIDATE_FIELD.test(labelOf(line));
  const isAside = phrases.ARGUMENT_FIELD.test(labelOf(line)) || phrases.withoutAsides(line.text).length <= 1;
  return line.kind === 'text' && (isField || !(isAside || phrases.isAboutTheReview(line.text)));
}

/** "M1" is a name, unless the next candidate is "M2". */
function withoutIds(texts: string[]): string[] {
  const countsUp = texts.length > 1 && texts.every((text, index) => Number(ID.exec(text)?.[1]) === index + 1);
  return countsUp ? texts.map((text) => text.replace(ID, '')) : texts;
}

/** What a review's section of candidates offers for remembering, each as one line of Markdown. */
export function candidatesIn(section: Line[]): string[] {
  const groups = offeredGroups(section);
  // Where there is a list, the sentences around it are about it.
  const hasList = groups.some(({ lines }) => lines.some(({ kind }) => kind === 'item' || kind === 'row'));
  const isItem = hasList ? ({ kind }: Line): boolean => kind === 'item' : isStatement;
  const found = groups.flatMap(({ lines }) => [
    ...nest(lines, isItem).flatMap(candidatesOf),
    ...tableCandidates(lines),
  ]);
  return [...new Set(withoutIds(found).map((text) => text.trim()))].filter((text) => /[\p{L}\p{N}]/u.test(text));
}
