import type { CSSResultGroup, PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { normalizeText, type Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import type { Step } from '../compare/align.js';
import { DocumentElement, type Removal } from '../document-element.js';
import { markChanges, markWhole } from '../dom/mark-changes.js';
import { toElements } from '../dom/sanitize.js';
import { selectedRange } from '../dom/selection.js';
import { struckIn, traceText } from '../dom/struck-text.js';
import { chromeElement } from '../dom/text-nodes.js';
import { browserEngine } from '../render/browser-engine.js';
import { CHUNK_LENGTH } from '../render/limits.js';
import { renderDocument } from '../render/render-document.js';
import { runInSlices, runNow, type Work } from '../work.js';
import { isChange, overlaps, sectionsOf } from './sections.js';
import { diffStyles } from './styles.js';

/** Steps that go into the DOM together. */
interface Batch {
  steps: Step<Block>[];
  length: number;
}

async function blocksOf(markdown: string, signal: AbortSignal): Promise<Block[]> {
  const chunks: Block[][] = [];
  for await (const { index, blocks } of renderDocument(normalizeText(markdown), browserEngine)) {
    signal.throwIfAborted();
    chunks[index] = blocks;
  }
  return chunks.flat();
}

function toBatches(steps: readonly Step<Block>[]): Batch[] {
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

  /** The first element of each run of changed blocks, followed by the others. */
  #changes: HTMLElement[][] = [];
  #position = -1;
  readonly #folds = new Map<HTMLElement, Batch[]>();

  constructor() {
    super();
    this.container.part.add('changes');
  }

  /** How many separate changes there are. */
  get changeCount(): number {
    return this.#changes.length;
  }

  /** The number of the change last moved to, from 1, or 0 before the first move. */
  get changePosition(): number {
    return this.#position + 1;
  }

  /** Scrolls to the next or previous change, going round at the ends. Returns its text in the current source. */
  moveToChange(direction: 1 | -1): Span | undefined {
    const count = this.#changes.length;
    if (count === 0) return undefined;
    for (const element of this.#changes[this.#position] ?? []) element.classList.remove('current');
    this.#position = this.#position < 0 && direction < 0 ? count - 1 : (this.#position + direction + count) % count;
    const elements = this.#changes[this.#position] as [HTMLElement, ...HTMLElement[]];
    for (const element of elements) element.classList.add('current');
    void this.scrollToTarget(elements[0].querySelector('.change, .restyled') ?? elements[0], 'visible');
    return elements.map((element) => this.blockMap.blockAround(element)).find(Boolean);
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
    this.#changes = [];
    this.#position = -1;
    this.#folds.clear();
    const [before, after] = await Promise.all([
      blocksOf(this.previous || '', signal),
      blocksOf(this.markdown || '', signal),
    ]);
    await runInSlices(this.#renderComparison(before, after), signal);
  }

  protected override unfold(span: Span): void {
    for (const [fold, batches] of this.#folds) {
      const index = batches.findIndex((batch) => batch.steps.some((step) => step.after && overlaps(step.after, span)));
      if (index >= 0) this.#open(fold, index, index + 1);
    }
  }

  *#renderComparison(before: readonly Block[], after: readonly Block[]): Work {
    const { kept } = this;
    const sections = yield* sectionsOf(before, after, kept);
    if (!sections.some((section) => section.steps.some(isChange))) {
      this.labels.bind(
        this.container.appendChild(chromeElement('p', 'notice')),
        'textContent',
        (strings) => strings.noChanges,
      );
    }
    for (const { isFolded, steps } of sections) {
      const run: { open?: HTMLElement[] | undefined } = {};
      if (isFolded) this.container.append(this.#createFold(toBatches(steps)));
      for (const batch of isFolded ? [] : toBatches(steps)) {
        this.container.append(yield* this.#renderBatch(batch, run));
        yield;
      }
    }
    // Passages that came during a pause found no fold to open.
    if (this.kept !== kept) for (const span of this.kept) this.unfold(span);
  }

  *#renderBatch({ steps, length }: Batch, run: { open?: HTMLElement[] | undefined } = {}): Work<HTMLElement> {
    const blocks = steps.flatMap((step) => step.after ?? []);
    const fresh = toElements(blocks);
    const newElements = [...fresh];
    yield;
    const oldElements = toElements(steps.flatMap((step) => (isChange(step) ? (step.before ?? []) : [])));
    const elements: HTMLElement[] = [];
    for (const step of steps) {
      const after = step.after && newElements.shift();
      if (!isChange(step)) {
        run.open = undefined;
        elements.push(after as HTMLElement);
        continue;
      }
      const before = step.before && oldElements.shift();
      if (before) traceText(before, step.before);
      const element = (after ?? before) as HTMLElement;
      if (before && after) yield* markChanges(before, after);
      else yield* markWhole(element, after ? 'added' : 'removed');
      element.classList.add('changed');
      if (!run.open) {
        run.open = [];
        this.#changes.push(run.open);
      }
      run.open.push(element);
      elements.push(element);
    }
    this.adopt(blocks, fresh);
    return this.createChunk(elements, length, this.container.childElementCount > 0);
  }

  #createFold(batches: Batch[]): HTMLElement {
    const fold = chromeElement('button', 'fold');
    const count = batches.reduce((sum, batch) => sum + batch.steps.length, 0);
    this.labels.bind(fold, 'textContent', (strings) => strings.unfold(count));
    fold.addEventListener('click', () => {
      // A very long stretch opens some 100,000 characters at a time, so that no click blocks the page.
      const chunk = this.#open(fold, 0, 12);
      chunk?.setAttribute('tabindex', '-1');
      chunk?.focus({ preventScroll: true });
    });
    this.#folds.set(fold, batches);
    return fold;
  }

  /** Replaces some of a fold's batches with their content, and returns the first. */
  #open(fold: HTMLElement, from: number, to: number): HTMLElement | undefined {
    const batches = this.#folds.get(fold) ?? [];
    this.#folds.delete(fold);
    const still = (folded: Batch[]): HTMLElement[] => (folded.length > 0 ? [this.#createFold(folded)] : []);
    const chunks = batches.slice(from, to).map((batch) => runNow(this.#renderBatch(batch)));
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
