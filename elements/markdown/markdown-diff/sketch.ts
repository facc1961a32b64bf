import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import { align, type Item, type Pair, type Step } from '../compare/align.js';
import { movedBlock } from '../render/moved-block.js';
import { runInSlices, runNow } from '../work.js';
import { piecesOf, type Piece } from './pieces.js';
import { blockSteps, isChange, overlaps, sectionsOf, skippedStep, type Section } from './sections.js';

/** Source that differs and renders the same, such as rewrapped lines, is not searched for longer than this. */
const MAX_PARSED_LENGTH = 40_000;
/** Unchanged source up to this long may be too short to fold, which only parsing it tells. */
const SHORT_LENGTH = 400;
/** A longer neighbour of a change is not shown beside it. */
const MAX_NEIGHBOUR_LENGTH = 2000;

export interface SketchRequest {
  before: string;
  after: string;
  kept: readonly Span[];
  /** How many characters fill the screen. */
  length: number;
  parse: (source: string) => Promise<Block[]>;
}

/** A piece that both versions have, or all that each has between two of those. */
interface Stretch {
  before: Piece[];
  after: Piece[];
  isSame: boolean;
}

function spanOver(pieces: readonly Piece[]): Span {
  return { start: pieces[0]?.start ?? 0, end: pieces.at(-1)?.end ?? 0 };
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}

async function stretchesOf(before: Piece[], after: Piece[]): Promise<Stretch[]> {
  // With no words to compare, only equal pieces are paired.
  const toItem = ({ text }: Piece): Item => ({ key: text, text: '', kind: '' });
  const pairs = await runInSlices(align(before.map(toItem), after.map(toItem)));
  const stretches: Stretch[] = [];
  let from: Pair = [0, 0];
  for (const [row, column] of [...pairs, [before.length, after.length] satisfies Pair]) {
    if (row > from[0] || column > from[1])
      stretches.push({ before: before.slice(from[0], row), after: after.slice(from[1], column), isSame: false });
    if (column < after.length) stretches.push({ before: [], after: after.slice(column, column + 1), isSame: true });
    from = [row + 1, column + 1];
  }
  return stretches;
}

/** The stretches that the comparison may show: changes, their neighbours, kept passages, and the headings of all. */
function wantedAmong(stretches: readonly Stretch[], kept: readonly Span[]): Set<Stretch> {
  const wanted = new Set<Stretch>();
  let heading: Stretch | undefined;
  stretches.forEach((stretch, index) => {
    const span = spanOver(stretch.after);
    const isNeighbour = stretches[index - 1]?.isSame === false || stretches[index + 1]?.isSame === false;
    if (stretch.after[0]?.isHeading) heading = stretch;
    const isContext = isNeighbour && lengthOf(span) <= MAX_NEIGHBOUR_LENGTH;
    if (stretch.isSame && !isContext && !kept.some((passage) => overlaps(span, passage))) return;
    wanted.add(stretch).add(heading ?? stretch);
  });
  return wanted;
}

function shownLength(sections: readonly Section[]): number {
  const steps = sections.flatMap((section) => (section.isFolded ? [] : section.steps));
  return steps.reduce((sum, step) => sum + (step.after ?? step.before).text.length, 0);
}

/** Gathers the steps of a comparison from the top, and parses only what it is asked to. */
class Sketcher {
  readonly steps: Step<Block>[] = [];
  parsedLength = 0;
  /** How far the steps reach in the later version. */
  #position = 0;

  constructor(private readonly request: SketchRequest) {}

  /** Adds unchanged source up to an offset. */
  async addSame(end: number, isWanted: boolean): Promise<void> {
    const span = { start: this.#position, end };
    if (lengthOf(span) <= 0) return;
    this.#position = end;
    if (!isWanted && lengthOf(span) > SHORT_LENGTH) this.steps.push(skippedStep(span));
    else for (const block of await this.#parse('after', span)) this.steps.push({ before: block, after: block });
  }

  /** Adds a stretch that differs, or the first screens of a long one. Returns whether that was all of it. */
  async addDifferent({ before, after }: Stretch): Promise<boolean> {
    const opening = (pieces: Piece[]): Piece[] =>
      pieces.filter(({ start }) => start < spanOver(pieces).start + this.request.length * 1.5);
    const old = opening(before);
    const fresh = opening(after);
    const blocks = await Promise.all([this.#parse('before', spanOver(old)), this.#parse('after', spanOver(fresh))]);
    const steps = await runInSlices(blockSteps(...blocks));
    const isWhole = old.length === before.length && fresh.length === after.length;
    // What follows the last pair may have its match in the rest.
    const sure = isWhole ? 0 : steps.findLastIndex((step) => step.before && step.after) + 1;
    for (const step of steps.slice(0, sure || steps.length)) this.steps.push(step);
    this.#position = fresh.at(-1)?.end ?? this.#position;
    return isWhole;
  }

  async #parse(side: 'before' | 'after', span: Span): Promise<Block[]> {
    this.parsedLength += lengthOf(span);
    const source = this.request[side].slice(span.start, span.end);
    return source ? (await this.request.parse(source)).map((block) => movedBlock(block, span.start)) : [];
  }
}

/**
 * The first screen of a comparison, from parsing only the source that it shows. It goes by the look of the source
 * and knows no definitions, so the full comparison has the last word. Empty if it finds no change.
 */
export async function sketchOf(request: SketchRequest): Promise<Section[]> {
  const stretches = await stretchesOf(piecesOf(request.before), piecesOf(request.after));
  const wanted = wantedAmong(stretches, request.kept);
  const sketcher = new Sketcher(request);
  const sections = (): Section[] => runNow(sectionsOf(sketcher.steps, request.kept));
  let reached = 0;
  let isCutShort = false;
  for (const stretch of stretches) {
    const start = stretch.after[0]?.start ?? reached;
    reached = stretch.after.at(-1)?.end ?? reached;
    if (!wanted.has(stretch)) continue;
    await sketcher.addSame(start, false);
    if (stretch.isSame) await sketcher.addSame(reached, true);
    else isCutShort = !(await sketcher.addDifferent(stretch));
    isCutShort ||= sketcher.parsedLength > MAX_PARSED_LENGTH;
    isCutShort ||= !stretch.isSame && shownLength(sections()) >= request.length;
    if (isCutShort) break;
  }
  if (!isCutShort) await sketcher.addSame(request.after.length, false);
  return sketcher.steps.some(isChange) ? sections() : [];
}
