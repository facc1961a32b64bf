import { answerIn } from '../contract/reading/answer.js';
import { unwrap } from '../reading/decoration.js';
import { joinWrapped, type Line } from '../reading/line.js';
import { linesOf } from '../reading/lines.js';
import { FINISHED, isEmpty } from './filler.js';

const KEYS = ['learn', 'tag', 'evidence', 'explain'] as const;
type Key = (typeof KEYS)[number];
export type Fields = Partial<Record<Key, string>>;

/** A key behind any bullet, number, quote or emphasis. */
const FIELD = /^([^\p{L}]{0,16})(learn|tag|evidence|explain)([\s*_`"'”’」】\]]{0,8})[:：](.*)$/iu;
const TAG = /heads[\s-]?up|should know|注意|提醒|应该知道/i;
const INVISIBLE = /(?![\n\t])[\p{Cc}\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/gu;

interface Field {
  key: Key;
  value: string;
}

const keyOf = (text: string): Key | undefined => KEYS.find((key) => key === unwrap(text).toLowerCase());
const textOf = (cell: Line[] = []): string => cell.map(({ text }) => text).join('\n');

/** A mark opened before the key closes after the key, after the colon or at the end of the line. */
function valueOf([, before = '', , after = '', rest = '']: RegExpExecArray): string {
  const opened = /(?:\*\*|__|[*_`"'“‘「])$/.exec(before)?.[0];
  const value = rest.trim().replace(/(?<="),$/, '');
  if (!opened || after.trim()) return value;
  const close = { '“': '”', '‘': '’', '「': '」' }[opened] ?? opened;
  if (rest.startsWith(close)) return rest.slice(close.length).trim();
  return value.endsWith(close) ? value.slice(0, -close.length) : value;
}

/** A key starts a line or a row, or is a heading. Evidence and explanations keep their own marks. */
function fieldOn(line: Line, written: string): Field | undefined {
  if (line.kind === 'code') return undefined;
  const standsAlone = line.kind === 'heading' || line.text === line.lead;
  const title = keyOf(line.cells ? textOf(line.cells[0]) : standsAlone ? line.text : '');
  if (title) return { key: title, value: textOf(line.cells?.[1]) };
  const shown = FIELD.exec(line.text);
  const key = keyOf(shown?.[2] ?? '');
  if (!shown || !key) return undefined;
  return { key, value: valueOf(key === 'learn' ? shown : (FIELD.exec(written) ?? shown)) };
}

/** Whether a line is the rest of a sentence that was wrapped. */
function goesOn(sentence: string, line: string): boolean {
  return !FINISHED.test(unwrap(sentence)) && !isEmpty(unwrap(sentence)) && /^\s*[\p{Ll}\p{Lo}\d`(]/u.test(line);
}

export const startsWithField = (text: string): boolean => FIELD.test(text.split('\n', 1).join());

const hasNote = (text: string): boolean =>
  text.split('\n').some((line) => keyOf(FIELD.exec(line)?.[2] ?? '') === 'learn');

/** A reply without reasoning, invisible characters or a wrapping fence. */
export function clean(reply: string): string {
  const visible = reply.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(INVISIBLE, '');
  return answerIn(visible, (inside, outside) => hasNote(inside) && !hasNote(outside));
}

/** The fields of the first note in a clean reply. */
export function fieldsOf(text: string): Fields {
  const lines = new Map(
    linesOf(text)
      .toReversed()
      .map((line) => [line.row, line]),
  );
  const fields: Fields = {};
  let last: Key | undefined;
  for (const [row, written] of text.split('\n').entries()) {
    const line = lines.get(row);
    const field = line && fieldOn(line, written);
    if (field?.key === 'learn' && fields.learn !== undefined) break;
    const isExplanationsOwn = field?.key === 'tag' && last === 'explain' && !TAG.test(field.value);
    if (field && fields[field.key] === undefined && !isExplanationsOwn) {
      fields[field.key] = field.value;
      // The other fields take one line, so an explanation goes on after them.
      if (last !== 'explain' || !field.value) last = field.key;
    } else if (last === 'explain') {
      fields.explain = `${fields.explain ?? ''}\n${written}`;
    } else if (last && !fields[last]) {
      fields[last] = last === 'learn' ? (line?.text ?? '') : written.trim();
    } else if (last === 'learn' && line?.kind === 'text' && !field && goesOn(fields.learn ?? '', written)) {
      fields.learn = joinWrapped(fields.learn ?? '', line.text);
    } else {
      last = undefined;
    }
  }
  return fields;
}
