// Replies in Markdown or plain text: a key on each line, as a heading or in a table.
import { unwrap } from '../../reading/decoration.js';
import { joinWrapped, splitLabel, type Line } from '../../reading/line.js';
import { linesOf } from '../../reading/lines.js';
import { labelOf, TAG, type Fields, type Key, type Label } from './keys.js';
import { saysNothing } from './nothing.js';

export const FINISHED = /[.!?。！？…]["'”’」)）]?$/;

/** A key behind any bullet, number, quote or emphasis, and before a colon, a dash or an equals sign. */
const FIELD =
  /^([^\p{L}{]{0,16})(\p{L}[\p{L} _-]{0,16}?(?: ?[(（][^()（）]{1,20}[)）])?)([\s*_`"'”’」】\]]{0,8})(?:[:：=→]|(?<= )[-–—]+ )(.*)$/u;
/** YAML's sign that the value is on the lines below. */
const BLOCK_SIGN = /^[>|][+-]?$/;

interface Field extends Label {
  name: string;
  value: string;
}

const textOf = (cell: Line[] = []): string => cell.map(({ text }) => text).join('\n');

/** A mark opened before the key closes after the key, after the colon or at the end of the line. */
function valueOf([, before = '', , after = '', rest = '']: RegExpExecArray): string {
  const opened = /(?:\*\*|__|[*_`"'“‘「])$/.exec(before)?.[0];
  const value = rest.trim().replace(/(?<="),$/, '');
  if (!opened || after.trim()) return value;
  const close = { '“': '”', '‘': '’', '「': '」' }[opened] ?? opened;
  if (rest.startsWith(close)) return rest.slice(close.length).trim();
  const end = [close, `${close}.`].find((ending) => value.endsWith(ending));
  return end ? value.slice(0, -end.length) : value;
}

function toField(name: string, value: string): Field | undefined {
  const label = labelOf(name);
  return label && { ...label, name, value: BLOCK_SIGN.test(value) ? '' : value };
}

/** Evidence and explanations keep their own marks, and so are taken from the line as it was written. */
function fieldOn(line: Line, written: string): Field | undefined {
  if (line.kind === 'code') return undefined;
  if (line.cells) return toField(textOf(line.cells[0]), textOf(line.cells[1]));
  const shown = FIELD.exec(line.text);
  const name = shown?.[2] ?? '';
  const key = labelOf(name)?.key;
  if (shown && key) {
    const asWritten = FIELD.exec(written);
    return toField(name, valueOf(key !== 'learn' && asWritten?.[2] === name ? asWritten : shown));
  }
  if (/^\P{L}*\{/u.test(line.text)) return undefined;
  const { label, rest } = splitLabel(line);
  const field = toField(label, rest);
  const isMarked = rest !== '' || line.kind === 'heading' || line.lead !== '' || field?.isExact;
  if (!field || !isMarked) return undefined;
  if (field.key === 'learn' || rest === '') return field;
  return { ...field, value: written.slice(written.indexOf(label) + label.length).replace(/^[*_\]】]{0,3}\s*/, '') };
}

/** A table with a key at the head of each column. */
function fieldsInColumns(lines: Line[]): Fields | undefined {
  const index = lines.findIndex(({ isHeader, cells }) => isHeader && cells?.every((cell) => labelOf(textOf(cell))));
  const keys = lines[index]?.cells?.map((cell) => labelOf(textOf(cell))?.key);
  const values = lines[index + 1]?.cells;
  if (!keys?.includes('learn') || !values) return undefined;
  return Object.fromEntries(keys.map((key, column) => [key ?? '', textOf(values[column])]));
}

/** Whether a line is the rest of a sentence that was wrapped. */
function goesOn(sentence: string, line: string): boolean {
  return !FINISHED.test(unwrap(sentence)) && !saysNothing(sentence) && /^\s*[\p{Ll}\p{Lo}\d`(]/u.test(line);
}

/** Gathers the fields of one note, line by line. */
class Draft {
  readonly fields: Fields = {};
  readonly #lead: Field;
  #last: Key | undefined;

  /** `lead` is its `learn` line. */
  constructor(lead: Field) {
    this.#lead = lead;
  }

  get finished(): Fields {
    const { isExact, name } = this.#lead;
    return !isExact && TAG.test(name) ? { tag: name, ...this.fields } : this.fields;
  }

  add(written: string, line: Line | undefined, field: Field | undefined): void {
    const { fields } = this;
    const last = this.#last;
    if (field && this.#takes(field)) {
      fields[field.key] = field.value;
      // The other fields take one line, so an explanation goes on after them.
      if (last !== 'explain' || !field.value) this.#last = field.key;
    } else if (last === 'explain') {
      fields.explain = `${fields.explain ?? ''}\n${written}`;
    } else if (last && !fields[last]) {
      fields[last] = last === 'learn' || line?.kind === 'code' ? (line?.text ?? '') : written.trim();
    } else if (last === 'learn' && line?.kind === 'text' && !field && goesOn(fields.learn ?? '', written)) {
      fields.learn = joinWrapped(fields.learn ?? '', line.text);
    } else {
      this.#last = undefined;
    }
  }

  #takes(field: Field): boolean {
    if (field.key === 'learn') return field === this.#lead;
    if (this.fields[field.key] !== undefined) return false;
    const isExplanationsOwn =
      this.#last === 'explain' && (field.key === 'tag' ? !TAG.test(field.value) : !field.isExact);
    return !isExplanationsOwn;
  }
}

/** The fields of each note in a reply, in order. */
export function draftsIn(text: string): Fields[] {
  const parsed = linesOf(text);
  const inColumns = fieldsInColumns(parsed);
  if (inColumns) return [inColumns];

  const lines = new Map(parsed.toReversed().map((line) => [line.row, line]));
  const rows = text.split('\n').map((written, row) => {
    const line = lines.get(row);
    return { written, line, field: line && fieldOn(line, written) };
  });
  const labelled = rows.flatMap(({ field }) => (field?.key === 'learn' ? [field] : []));
  const exact = labelled.filter(({ isExact }) => isExact);
  // "Note:" alone may open any remark. With the note's other fields, or as its tag, it is the note.
  const hasOthers = rows.some(({ field }) => field && field.key !== 'learn');
  const loose = labelled.find(({ name, value }) => hasOthers || TAG.test(name) || saysNothing(value));
  const leads = new Set(exact.length > 0 ? exact : loose && [loose]);

  const drafts = [...leads].map((lead) => new Draft(lead));
  let index = -1;
  for (const { written, line, field } of rows) {
    if (field && leads.has(field)) index++;
    drafts[Math.max(index, 0)]?.add(written, line, field);
  }
  return drafts.map(({ finished }) => finished);
}
