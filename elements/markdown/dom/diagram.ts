import { renderDiagram, whyUndrawn } from './diagram-renderer.js';
import { undrawnLines } from './diagram-source.js';
import type { Labels } from './labels.js';
import { chromeElement, textNodes } from './text-nodes.js';

/** A wide diagram shrinks to fit until its smallest label is this size, and scrolls from there. */
const MIN_LABEL_PIXELS = 12;
const MAX_SCALE = 2;

function hasLightText(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 382;
}

/** The labels that are drawn inside the picture. It must be laid out. */
function labelsOf(svg: SVGSVGElement): SVGTextElement[] {
  const frame = svg.getBoundingClientRect();
  return [...svg.querySelectorAll('text')].filter((label) => {
    const { left, right, top, bottom, width } = label.getBoundingClientRect();
    const isInside =
      left >= frame.left - 2 && right <= frame.right + 2 && top >= frame.top - 2 && bottom <= frame.bottom + 2;
    return width > 0 && isInside && getComputedStyle(label).visibility === 'visible';
  });
}

/** Mermaid gives each word or row a node of its own, with no space between rows. */
function wordsIn(label: SVGTextElement): string {
  return textNodes(label)
    .map(({ data }) => data)
    .join(' ');
}

function fit(svg: SVGSVGElement): void {
  const { width } = svg.viewBox.baseVal;
  if (width === 0) return;
  const sizes = Array.from(svg.querySelectorAll('text, tspan'), (part) => parseFloat(getComputedStyle(part).fontSize));
  const scale = Math.min(MAX_SCALE, MIN_LABEL_PIXELS / Math.min(16, ...sizes));
  svg.style.cssText += `;display:block;margin:auto;height:auto;width:100%;max-width:${width}px;min-width:${width * scale}px`;
}

/** Lays a drawing over a `mermaid` code block. The block keeps its source, which takes comments like any code. */
export class Diagram {
  readonly #block: HTMLElement;
  readonly #source: string;
  readonly #labels: Labels;
  readonly #canvas = chromeElement('div', 'diagram');
  readonly #toggle = chromeElement('button', 'diagram-toggle');
  readonly #notice = chromeElement('div', 'notice');
  #showsSource: boolean;
  /** Whether the source is on show only because a passage in it is. */
  #isUncovered = false;

  constructor(block: HTMLElement, source: string, labels: Labels, showsSource: boolean) {
    this.#block = block;
    this.#source = source;
    this.#labels = labels;
    this.#showsSource = showsSource;
    this.#canvas.tabIndex = 0;
    this.#canvas.role = 'img';
    // Its own root keeps the diagram's style sheet off the document.
    this.#canvas.attachShadow({ mode: 'open' });
    labels.bind(this.#canvas, 'ariaLabel', (strings) => strings.diagram);
    // The colour has a transition, which is the one notice that every way of switching theme gives.
    block.addEventListener('transitionend', (event) => {
      if (event.target === block && event.propertyName === 'color') void this.#draw();
    });
    this.#toggle.addEventListener('click', () => this.showSource(!this.#showsSource));
    const nearby = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearby.disconnect();
      void this.#draw();
    });
    nearby.observe(block);
  }

  uncover(): void {
    if (this.#showsSource) return;
    this.showSource(true);
    this.#isUncovered = true;
  }

  /** Undoes {@link uncover}, unless the person has chosen a side since. */
  cover(): void {
    if (this.#isUncovered) this.showSource(false);
  }

  showSource(show: boolean): void {
    if (show !== this.#showsSource) this.#isUncovered = false;
    this.#showsSource = show;
    if (!this.#canvas.isConnected) return;
    this.#block.dataset.diagram = show ? 'source' : 'drawn';
    this.#labels.bind(this.#toggle, 'textContent', (strings) => (show ? strings.showDiagram : strings.showSource));
  }

  /** Lines that say more than the picture stay on show below it. */
  #markUndrawn(labels: readonly string[]): void {
    const lines = [...this.#block.querySelectorAll(':scope > code > .line')];
    const textOf = (line: Element): string =>
      textNodes(line)
        .map(({ data }) => data)
        .join('')
        .replace(/\n$/, '');
    const undrawn = undrawnLines(lines.map(textOf), labels);
    lines.forEach((line, index) => line.classList.toggle('undrawn', undrawn[index]));
    this.#block.classList.toggle('partly-drawn', undrawn.includes(true));
  }

  async #draw(): Promise<void> {
    try {
      const svg = await renderDiagram(this.#source, hasLightText(this.#block));
      this.#canvas.shadowRoot?.replaceChildren(svg);
      this.#notice.remove();
      if (!this.#canvas.isConnected) this.#block.querySelector(':scope > code')?.before(this.#toggle, this.#canvas);
      // Labels can be measured only while the picture is on show.
      this.#block.dataset.diagram = 'drawn';
      fit(svg);
      this.#markUndrawn(labelsOf(svg).map(wordsIn));
      this.showSource(this.#showsSource);
    } catch (error) {
      const reason = whyUndrawn(error);
      this.#labels.bind(this.#notice, 'textContent', (strings) => strings.brokenDiagram(reason));
      this.#block.prepend(this.#notice);
    }
  }
}
