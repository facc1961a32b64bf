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
}

let watcher: ResizeObserver | undefined;

/** A formula that is wider than the page scrolls, so the keyboard must reach it. */
function overflowWatcher(): ResizeObserver {
  watcher ??= new ResizeObserver((entries) => {
    const tooWide = entries.filter(({ target }) => target.scrollWidth > target.clientWidth + 2);
    for (const { target } of tooWide) target.setAttribute('tabindex', '0');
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

/** A copy of a range that begins and ends outside typeset formulas. */
export function aroundFormulas(range: Range): Range {
  const widened = range.cloneRange();
  const first = wholeFormulaAround(range.startContainer);
  const last = wholeFormulaAround(range.endContainer);
  if (first) widened.setStart(first, 0);
  if (last) widened.setEnd(last, last.childNodes.length);
  return widened;
}
