import type { Block } from '../blocks.js';
import type { Step } from '../compare/align.js';
import { markChanges, markWhole } from '../dom/mark-changes.js';
import type { Marks } from '../dom/mark-words.js';
import { toElements } from '../dom/sanitize.js';
import { traceText } from '../dom/struck-text.js';
import { CHUNK_LENGTH } from '../render/limits.js';
import type { Work } from '../work.js';
import { isChange } from './sections.js';

/** Steps that go into the DOM together. */
export interface Batch {
  steps: Step<Block>[];
  length: number;
}

export interface DrawnBatch extends Batch {
  /** One for each step. */
  elements: HTMLElement[];
  edits: Marks[];
}

export function toBatches(steps: readonly Step<Block>[]): Batch[] {
  const batches: Batch[] = [];
  for (const step of steps) {
    const { length } = (step.after ?? step.before).html;
    const last = batches.at(-1);
    if (!last || last.length > CHUNK_LENGTH) batches.push({ steps: [step], length });
    else {
      last.steps.push(step);
      last.length += length;
    }
  }
  return batches;
}

/** Makes a batch's elements, with their changes marked. */
export function* drawBatch(batch: Batch): Work<DrawnBatch> {
  const { steps } = batch;
  const newElements = toElements(steps.flatMap((step) => step.after ?? []));
  yield;
  const oldElements = toElements(steps.flatMap((step) => (isChange(step) ? (step.before ?? []) : [])));
  const drawn: DrawnBatch = { ...batch, elements: [], edits: [] };
  for (const step of steps) {
    const after = step.after && newElements.shift();
    const before = step.before && isChange(step) ? oldElements.shift() : undefined;
    const element = (after ?? before) as HTMLElement;
    drawn.elements.push(element);
    if (!isChange(step)) continue;
    if (before && step.before) traceText(before, step.before);
    const edits = before && after ? yield* markChanges(before, after) : [];
    if (!before || !after) yield* markWhole(element, after ? 'added' : 'removed');
    element.classList.add('changed');
    drawn.edits = drawn.edits.concat(edits.length > 0 ? edits : [[element]]);
  }
  return drawn;
}

/** The blocks of the later version in a batch, and their elements. */
export function currentBlocks({ steps, elements }: DrawnBatch): [Block[], HTMLElement[]] {
  return [steps.flatMap((step) => step.after ?? []), elements.filter((_, index) => steps[index]?.after)];
}

/** Whether a batch shows exactly the steps from an index on. */
export function showsSteps(batch: Batch, steps: readonly Step<Block>[], from: number): boolean {
  const isSame = (a?: Block, b?: Block): boolean => a?.start === b?.start && a?.html === b?.html;
  return batch.steps.every((step, index) => {
    const other = steps[from + index];
    if (!other || !isSame(step.after, other.after)) return false;
    return isChange(step) || isChange(other) ? isSame(step.before, other.before) : true;
  });
}
