import { createPacer } from '../../foundation/scheduling.js';
import { loadFormulaRenderer, type FormulaRenderer } from './formula-renderer.js';
import type { Labels } from './labels.js';
import { CHROME, chromeElement } from './text-nodes.js';

const waiting: { formula: HTMLElement; labels: Labels }[] = [];

function show(formula: HTMLElement, labels: Labels, render: FormulaRenderer | undefined): void {
  const isDisplay = formula.classList.contains('display');
  const { tex = '' } = formula.dataset;
  const math = render?.(tex, isDisplay);
  if (!math) {
    formula.classList.add('as-source');
    labels.bind(formula, 'title', (strings) => (render ? strings.formulaAsSource : strings.formulaLibraryFailed));
    return;
  }
  const holder = chromeElement('span', 'typeset');
  holder.title = tex;
  holder.append(math);
  formula.prepend(holder);
  overflowWatcher().observe(holder);
  formula.parentElement?.closest<HTMLElement>('p, li, th, td')?.addEventListener('click', selectAllOnTripleClick);
}

/** The browser would stop at the first formula, which it takes for the end of the paragraph. */
function selectAllOnTripleClick(this: HTMLElement, event: MouseEvent): void {
  const isOwn = (event.target as Element).closest('p, li, th, td') === this;
  if (event.detail === 3 && isOwn) document.getSelection()?.setBaseAndExtent(this, 0, this, this.childNodes.length);
}

let watcher: ResizeObserver | undefined;

/** A formula that is wider than the page scrolls, so the keyboard must reach it. */
function overflowWatcher(): ResizeObserver {
  watcher ??= new ResizeObserver((entries) => {
    const tooWide = entries.filter(({ target }) => target.scrollWidth > target.clientWidth + 2);
    // A frame later, since the height of a scroll bar would be reported as a loop.
    for (const { target } of tooWide) requestAnimationFrame(() => target.setAttribute('tabindex', '0'));
    for (const { target } of entries) if (!target.isConnected) watcher?.unobserve(target);
  });
  return watcher;
}

async function showWaiting(): Promise<void> {
  const render = await loadFormulaRenderer();
  const pace = createPacer();
  // An array's iterator also visits what is added on the way.
  for (const { formula, labels } of waiting) {
    if (formula.closest('.document')) show(formula, labels, render);
    await pace();
  }
  waiting.length = 0;
}

/** Lays MathML over a formula's source, which stays the document's text. */
export function typesetSoon(formula: HTMLElement, labels: Labels): void {
  if (formula.closest(`[${CHROME}]`)) return;
  if (waiting.push({ formula, labels }) === 1) void showWaiting();
}

/** The formula around a node, if it is taken as a whole there: MathML has no offsets in the source. */
function wholeFormulaAround(node: Node): Element | undefined {
  const element = node instanceof Element ? node : node.parentElement;
  const formula = element?.closest('.formula:not(.as-source)') ?? undefined;
  // In Changes, the source of a changed formula is on show too.
  const isInShownSource = element?.closest('.tex')?.querySelector('.change');
  return isInShownSource ? undefined : formula;
}

/** Whether a range covers any of a formula as it is shown. A drag that only reaches its edge does not. */
function coversSome(range: Range, formula: Element, end: Node): boolean {
  const part = new Range();
  part.selectNodeContents(formula.querySelector('.tex')?.contains(end) ? formula : (formula.firstChild as Node));
  if (part.compareBoundaryPoints(Range.START_TO_START, range) < 0)
    part.setStart(range.startContainer, range.startOffset);
  if (part.compareBoundaryPoints(Range.END_TO_END, range) > 0) part.setEnd(range.endContainer, range.endOffset);
  return part.toString() !== '';
}

/** A copy of a range that holds each typeset formula whole, or not at all. */
export function aroundFormulas(range: Range): Range {
  const { startContainer, endContainer } = range;
  const whole = range.cloneRange();
  const first = wholeFormulaAround(startContainer);
  const last = wholeFormulaAround(endContainer);
  if (first) whole.setStart(first, coversSome(range, first, startContainer) ? 0 : first.childNodes.length);
  if (last) whole.setEnd(last, coversSome(range, last, endContainer) ? last.childNodes.length : 0);
  return whole;
}
