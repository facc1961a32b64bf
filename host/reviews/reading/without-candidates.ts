import { shownText } from '../../contract/markdown/shown-text.js';
import type { Line } from '../../reading/line.js';
import { linesOf } from '../../reading/lines.js';
import { isLeftOut } from './phrases.js';
import { reviewIn } from './read-review.js';
import { outlineOf } from './sections.js';

const MAY_HOLD_MARKS = /[`[\\<~&]/;

const shown = ({ kind, text }: Line): string => (kind !== 'code' && MAY_HOLD_MARKS.test(text) ? shownText(text) : text);

/** A stored review's words as shown, less its candidates and whatever follows them up to another of its sections. */
export function withoutCandidates(text: string): string {
  const { lines, sections } = outlineOf(linesOf(reviewIn(text)));
  const names = new Map(sections.map(({ head, name }) => [head, name]));
  const kept: string[] = [];
  let isSkipping = false;
  for (const line of lines) {
    const name = names.get(line);
    if (name) isSkipping = name === 'memories';
    else isSkipping ||= line.kind === 'heading' && isLeftOut(line.text) && !/reject/i.test(line.text);
    if (!isSkipping && line.text !== '') kept.push(shown(line));
  }
  return kept.join('\n');
}
