import type { CSSResultGroup, PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { normalizeText, type Span } from '../../../host/contract/text.js';
import { nextFrame } from '../../foundation/scheduling.js';
import type { Block } from '../blocks.js';
import { DocumentElement, type Removal } from '../document-element.js';
import { uncover } from '../dom/decorate.js';
import { leafAtMark } from '../dom/leaf-at-mark.js';
import { selectedRange } from '../dom/selection.js';
import { struckIn, struckRange } from '../dom/struck-text.js';
import { chromeElement } from '../dom/text-nodes.js';
import { screenfulLength } from '../markdown-view/screenful.js';
import { browserEngine } from '../render/browser-engine.js';
import { CHUNK_LENGTH } from '../render/limits.js';
import { renderDocument, type ChunkLengths } from '../render/render-document.js';
import { runInSlices, runNow, type Work } from '../work.js';
import { currentBlocks, drawBatch, showsSteps, toBatches, type Batch, type DrawnBatch } from './batches.js';
import { blockSteps, isChange, overlaps, sectionsOf, type Section } from './sections.js';
import { sketchOf } from './sketch.js';
import { Stops } from './stops.js';
import { sketchStrings } from './strings.js';
import { diffStyles } from './styles.js';

/** Shorter versions, taken together, are compared in full about as soon as they could be sketched. */
const MIN_SKETCHED_LENGTH = 40_000;
/** Dense prose in a wide column. */
const CHARACTERS_PER_PIXEL = 4.5;

/** A child of the container: a chunk with its batch, or a fold. */
interface Shown {
  element: HTMLElement;
  batch?: DrawnBatch;
}

async function blocksOf(source: string, lengths: ChunkLengths, signal: AbortSignal): Promise<Block[]> {
  const chunks: Block[][] = [];
  for await (const { index, blocks } of renderDocument(source, browserEngine, lengths)) {
    signal.throwIfAborted();
    chunks[index] = blocks;
  }
  return chunks.flat();
}

/**
 * Shows how a Markdown document changed: rendered, word by word, with unchanged stretches folded.
 *
 * @tag markdown-diff
 * @fires document-render - The rendered DOM was replaced, completed or unfolded. Does not bubble.
 * @csspart changes - The rendered comparison.
 */
export class MarkdownDiff extends DocumentElement {
  static override styles: CSSResultGroup = [DocumentElement.styles, diffStyles];

  /** The earlier Markdown. */
  @property() previous = '';

  /** The current Markdown. */
  @property() markdown = '';

  /** Stretches of the current source that start out unfolded. */
  @property({ attribute: false }) kept: readonly Span[] = [];

  #stops = new Stops();
  /** What is on screen, in order, less what was unfolded. */
  #shown: Shown[] = [];
  readonly #folds = new Map<HTMLElement, Batch[]>();

  constructor() {
    super();
    this.container.part.add('changes');
  }

  /** How many edits there are. Each edited paragraph, item, row or line of code is one, as is each run of added or removed ones. */
  get changeCount(): number {
    return this.#stops.count;
  }

  /** The number of the change last moved to, from 1, or 0 before the first move. */
  get changePosition(): number {
    return Math.min(this.#stops.position + 1, this.changeCount);
  }

  /** Whether all is compared. Until then a long document shows, and counts, only its first changes. */
  get isComplete(): boolean {
    return this.hasUpdated && this.container.ariaBusy !== 'true';
  }

  /** Scrolls to the next or previous change, going round at the ends. Returns its text in the current source. */
  moveToChange(direction: 1 | -1): Span | undefined {
    const stop = this.#stops.move(direction);
    if (!stop) return undefined;
    const [first] = stop;
    uncover(first);
    void this.scrollToTarget(first, 'visible');
    return leafAtMark(this.blockMap, stop.find((mark) => !mark.matches('.removed')) ?? first);
  }

  /** @internal */
  struckRangeOf(span: Span): Range | undefined {
    for (const { batch } of this.#shown) {
      for (const [index, { before }] of batch?.steps.entries() ?? []) {
        const element = before && overlaps(before, span) ? batch?.elements[index] : undefined;
        const range = element && struckRange(element, span);
        if (range) return range;
      }
    }
    return undefined;
  }

  /** @internal */
  async revealStruck(span: Span): Promise<boolean> {
    await this.renderComplete;
    const range = this.struckRangeOf(span);
    if (range) await this.scrollToTarget(range, 'visible');
    return range !== undefined;
  }

  /** @internal */
  override selectedRemoval(): Removal | undefined {
    const range = this.shadowRoot ? selectedRange(this.shadowRoot) : undefined;
    const struck = range && struckIn(range);
    return struck && { ...struck, range };
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('markdown') || changed.has('previous')) this.rebuild();
    else if (changed.has('kept')) for (const span of this.kept) this.unfold(span);
  }

  protected override async build(signal: AbortSignal): Promise<void> {
    this.#stops = new Stops();
    this.#shown = [];
    this.#folds.clear();
    const before = normalizeText(this.previous || '');
    const after = normalizeText(this.markdown || '');
    const waiting = chromeElement('p', 'notice comparing');
    try {
      if (before.length + after.length >= MIN_SKETCHED_LENGTH) await this.#sketch(before, after, waiting, signal);
      // Cut as the view cuts them, the parts that it has parsed are not parsed again.
      const parse = (source: string): Promise<Block[]> =>
        blocksOf(source, { first: screenfulLength(source, innerHeight), later: CHUNK_LENGTH }, signal);
      const blocks = await Promise.all([parse(before), parse(after)]);
      await runInSlices(this.#compare(...blocks), signal);
    } finally {
      waiting.remove();
    }
  }

  protected override unfold(span: Span): void {
    for (const [fold, batches] of this.#folds) {
      const index = batches.findIndex((batch) => batch.steps.some((step) => step.after && overlaps(step.after, span)));
      if (index >= 0) this.#open(fold, index, index + 1);
    }
  }

  /** Paints the first screen before either version is parsed in full. */
  async #sketch(before: string, after: string, waiting: HTMLElement, signal: AbortSignal): Promise<void> {
    const parse = (source: string): Promise<Block[]> =>
      blocksOf(source, { first: source.length, later: CHUNK_LENGTH }, signal);
    const length = innerHeight * CHARACTERS_PER_PIXEL;
    this.labels.bind(
      this.container.appendChild(waiting),
      'textContent',
      () => this.translateWith(sketchStrings).comparing,
    );
    const sections = await sketchOf({ before, after, kept: this.kept, length, parse });
    await runInSlices(this.#show(sections, false), signal);
    this.repaint();
    await nextFrame();
  }

  *#compare(before: readonly Block[], after: readonly Block[]): Work {
    const { kept } = this;
    const steps = yield* blockSteps(before, after);
    yield* this.#show(yield* sectionsOf(steps, kept), true);
    if (!steps.some(isChange)) {
      const notice = chromeElement('p', 'notice');
      this.labels.bind(notice, 'textContent', (strings) => strings.noChanges);
      this.container.prepend(notice);
    }
    // Passages that came during a pause found no fold to open.
    if (this.kept !== kept) for (const span of this.kept) this.unfold(span);
  }

  /** Keeps as much of the screen as is already right, so that a selection in the sketch outlasts it. */
  *#show(sections: readonly Section[], isFinal: boolean): Work {
    let index = 0;
    const put = (shown: Shown): void => {
      this.#dropFrom(index++);
      this.#append(shown);
    };
    for (const { isFolded, steps } of sections) {
      if (isFolded) {
        const known = this.#shown[index];
        const fold = known && !known.batch ? known.element : this.#createFold();
        if (isFinal) this.#fill(fold, toBatches(steps));
        if (fold === known?.element) index++;
        else put({ element: fold });
        continue;
      }
      let done = 0;
      for (let known = this.#shown[index]?.batch; known && showsSteps(known, steps, done);) {
        done += known.steps.length;
        known = this.#shown[++index]?.batch;
      }
      for (const batch of toBatches(steps.slice(done))) {
        const drawn = yield* drawBatch(batch);
        put({ element: this.createChunk(drawn.elements, drawn.length, index > 0), batch: drawn });
        yield;
      }
    }
    this.#dropFrom(index);
  }

  #append(shown: Shown): void {
    const last = this.container.lastElementChild;
    this.container.insertBefore(shown.element, last?.matches('.comparing') ? last : null);
    this.#shown.push(shown);
    if (!shown.batch) return;
    this.adopt(...currentBlocks(shown.batch));
    this.#stops.add(shown.batch.edits);
  }

  #dropFrom(index: number): void {
    if (index >= this.#shown.length) return;
    for (const { element } of this.#shown.splice(index)) element.remove();
    this.blockMap.clear();
    this.#stops.clear();
    for (const batch of this.#shown.flatMap((shown) => shown.batch ?? [])) {
      this.blockMap.add(...currentBlocks(batch));
      this.#stops.add(batch.edits);
    }
  }

  #createFold(): HTMLElement {
    const fold = chromeElement('button', 'fold');
    this.labels.bind(fold, 'textContent', () => this.translateWith(sketchStrings).unfold);
    fold.addEventListener('click', () => void this.#openByHand(fold));
    return fold;
  }

  #fill(fold: HTMLElement, batches: Batch[]): HTMLElement {
    const count = batches.reduce((sum, batch) => sum + batch.steps.length, 0);
    this.labels.bind(fold, 'textContent', (strings) => strings.unfold(count));
    this.#folds.set(fold, batches);
    return fold;
  }

  async #openByHand(fold: HTMLElement): Promise<void> {
    // What a fold of the sketch hides is not parsed yet.
    if (!this.#folds.has(fold)) await this.renderComplete;
    if (!this.#folds.has(fold)) return;
    const hadFocus = fold.matches(':focus');
    // A very long stretch opens some 100,000 characters at a time, so that no click blocks the page.
    const chunk = this.#open(fold, 0, 12);
    chunk?.setAttribute('tabindex', '-1');
    if (hadFocus) chunk?.focus({ preventScroll: true });
  }

  /** Replaces some of a fold's batches with their content, and returns the first. */
  #open(fold: HTMLElement, from: number, to: number): HTMLElement | undefined {
    const batches = this.#folds.get(fold) ?? [];
    this.#folds.delete(fold);
    const still = (folded: Batch[]): HTMLElement[] =>
      folded.length > 0 ? [this.#fill(this.#createFold(), folded)] : [];
    const chunks = batches.slice(from, to).map((batch) => {
      const drawn = runNow(drawBatch(batch));
      this.adopt(...currentBlocks(drawn));
      return this.createChunk(drawn.elements, drawn.length, true);
    });
    fold.replaceWith(...still(batches.slice(0, from)), ...chunks, ...still(batches.slice(to)));
    this.repaint();
    return chunks[0];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'markdown-diff': MarkdownDiff;
  }
}
