import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import { alignedSteps, inTurns, type Item, type Step } from '../compare/align.js';
import { mapWork, type Work } from '../work.js';

/** Consecutive blocks that are shown, or folded away, together. */
export interface Section {
  isFolded: boolean;
  steps: Step<Block>[];
}

/** Unchanged blocks up to this long stay in view beside a change. */
const MAX_CONTEXT_LENGTH = 600;
/** A fold must hide more than it takes up. */
const MIN_FOLD_LENGTH = 200;
const SKIPPED = 'skipped';

function toItem({ html, text, type }: Block): Item {
  // Where a paragraph's source lines break does not show, so it is no change.
  return { key: type === 'code' || html.includes('<pre>') ? html : html.replace(/\s+/g, ' '), text, kind: type };
}

export function isChange({ before, after }: Step<Block>): boolean {
  return !before || !after || (before.html !== after.html && toItem(before).key !== toItem(after).key);
}

export function overlaps(block: Span, span: Span): boolean {
  return block.start < span.end && span.start < block.end;
}

/** Lines two versions up. */
export function* blockSteps(before: readonly Block[], after: readonly Block[]): Work<Step<Block>[]> {
  return inTurns(yield* alignedSteps(before, after, toItem), ({ type }) => type);
}

/** Stands for unchanged source that was not parsed. It is always folded. */
export function skippedStep(span: Span): Step<Block> {
  const block = { ...span, type: SKIPPED, html: '', text: '', runs: [], leaves: [] };
  return { before: block, after: block };
}

function isWorthFolding(steps: readonly Step<Block>[]): boolean {
  const length = steps.reduce((sum, step) => sum + (step.after?.text.length ?? 0), 0);
  return length >= MIN_FOLD_LENGTH || steps.some((step) => step.after?.type === SKIPPED);
}

function appendTo(sections: Section[], isFolded: boolean, step: Step<Block>): void {
  const last = sections.at(-1);
  if (last?.isFolded === isFolded) last.steps.push(step);
  else sections.push({ isFolded, steps: [step] });
}

/** Folds all but the changes, their headings and neighbours, and the `kept` passages. */
export function* sectionsOf(steps: readonly Step<Block>[], kept: readonly Span[]): Work<Section[]> {
  const changed = yield* mapWork(steps, isChange);
  const shown = yield* mapWork(steps, ({ after: block }, index) => {
    if (!block || changed[index]) return true;
    if (block.type === SKIPPED) return false;
    const isContext =
      (changed[index - 1] === true || changed[index + 1] === true) && block.text.length <= MAX_CONTEXT_LENGTH;
    return isContext || kept.some((span) => overlaps(block, span));
  });
  let heading = -1;
  steps.forEach((step, index) => {
    if (step.after?.headingLevel) heading = index;
    if (shown[index] && heading >= 0) shown[heading] = true;
  });

  const runs: Section[] = [];
  steps.forEach((step, index) => appendTo(runs, !shown[index], step));
  const sections: Section[] = [];
  for (const run of runs) {
    const isFolded = run.isFolded && isWorthFolding(run.steps);
    for (const step of run.steps) appendTo(sections, isFolded, step);
  }
  return sections;
}
