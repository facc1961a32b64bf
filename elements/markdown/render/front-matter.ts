import { invisibleRuns } from '../../../host/contract/invisible.js';
import type { Block } from '../blocks.js';
import { BlockWriter } from './block-writer.js';
import { CHUNK_LENGTH, MAX_ELEMENTS } from './limits.js';

const FRONT_MATTER = /^(---[ \t]*\n)([^]*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const KEY = /^(["']?[\p{L}\p{N}_$][^:\n]{0,80}):(?:[ \t]+|$)/u;
/** A comment, an item, or a line that goes on from the one before. */
const OTHER_YAML = /^(?:[\s#]|- |[\]}]|$)/;
const ELEMENTS_PER_FIELD = 3;

/** Renders YAML front matter as a list of names and values. Text that only sits between two rules is not front matter. */
export function frontMatterBlock(source: string): Block | undefined {
  const [whole, opening = '', body = ''] = FRONT_MATTER.exec(source.slice(0, CHUNK_LENGTH * 4)) ?? [];
  const lines = body.split('\n');
  const isYaml =
    lines[0] !== '' &&
    lines.some((line) => KEY.test(line)) &&
    lines.every((line) => KEY.test(line) || OTHER_YAML.test(line));
  if (whole === undefined || !isYaml) return undefined;
  if (lines.length * ELEMENTS_PER_FIELD + invisibleRuns(body).length >= MAX_ELEMENTS) return undefined;

  const fields: { start: number; key: string; valueStart: number; end: number }[] = [];
  let start = opening.length;
  for (const line of lines) {
    const [lead = '', key] = KEY.exec(line) ?? [];
    const last = fields.at(-1);
    if (key === undefined && last) last.end = start + line.length;
    else fields.push({ start, key: key ?? '', valueStart: start + lead.length, end: start + line.length });
    start += line.length + 1;
  }

  const out = new BlockWriter(source, 0);
  const cell = (tag: string, from: number, to: number, separator: string): void => {
    out.element(tag, {}, () => {
      const first = source[from] === '\n' && from < to ? from + 1 : from;
      out.verbatim({ start: first, end: to });
      out.write(separator);
    });
  };
  out.element('dl', { class: 'front-matter' }, () => {
    for (const field of fields) {
      out.element('div', {}, () => {
        out.leaf(() => {
          cell('dt', field.start, field.start + field.key.length, ': ');
          cell('dd', field.valueStart, field.end, '\n');
        });
      });
    }
  });
  return out.finish('frontMatter', { start: 0, end: whole.length });
}
