import { createAnchor, SourceText } from '../../../elements/markdown/compare/anchor.ts';
import { seededPicker } from '../../support/markdown.js';

export function sizeName(bytes) {
  return bytes < 1e6 ? `${bytes / 1e3} KB` : `${bytes / 1e6} MB`;
}

/** Saved comments on a few words each, spread evenly over a plan. */
export function commentsOn(plan, count) {
  const source = new SourceText(plan);
  const passages = [...plan.matchAll(/(?<= )[a-z]+(?: [a-z]+){3,7}(?= )|\p{Script=Han}{10,30}/gu)];
  return Array.from({ length: count }, (_, index) => {
    const { 0: words, index: start } = passages[Math.floor((index * passages.length) / count)];
    const anchor = createAnchor(source, { start, end: start + words.length });
    return { id: `c${index}`, kind: 'comment', text: `Say why step ${index} is needed.`, anchor, saved: true };
  });
}

/** Changes one word of a line and leaves its Markdown marks alone. */
function reword(line) {
  return line.startsWith('```')
    ? line
    : line.replace(/\b[a-z]{3,}\b|(\p{Script=Han})/u, (_, han) => (han ? '项' : 'revised'));
}

/** The next round: a tenth of the lines reworded, and list items added and removed. */
export function revise(plan) {
  const pick = seededPicker(2);
  const actions = [...Array(16).fill('keep'), 'reword', 'reword', 'add', 'remove'];
  const edit = (line, index) => {
    const action = pick(actions);
    if (action === 'add' && line.startsWith('- ')) return [`- [ ] Confirm point ${index} with its owner`, line];
    if (action === 'remove' && line.startsWith('- ')) return [];
    return action === 'reword' ? reword(line) : line;
  };
  return plan.split('\n').flatMap(edit).join('\n');
}

/** The hardest round to compare: no line with words is left as it was, so nothing pins the two together. */
export function rewordEveryLine(plan) {
  return plan.split('\n').map(reword).join('\n');
}

/** The next round of a plan with one sentence added to its prose at each of some places, from 0 to 1. */
export function editAt(plan, places) {
  const lines = plan.split('\n');
  const isProse = (line, index) => lines[index - 1] === '' && /^[A-Z\p{Script=Han}].{60,}[.。]$/u.test(line);
  const prose = lines.flatMap((line, index) => (isProse(line, index) ? [index] : []));
  for (const place of places) lines[prose[Math.round(place * (prose.length - 1))]] += ' Confirm this with its owner.';
  return lines.join('\n');
}
