import { renderDiagram } from './diagram-renderer.js';
import type { Labels } from './labels.js';
import { chromeElement } from './text-nodes.js';

/** A wide diagram shrinks this far to fit, and scrolls from there, so that its labels stay readable. */
const MIN_SCALE = 0.75;

function hasLightText(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 382;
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

  constructor(block: HTMLElement, source: string, labels: Labels, showsSource: boolean) {
    [this.#block, this.#source, this.#labels, this.#showsSource] = [block, source, labels, showsSource];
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

  showSource(show: boolean): void {
    this.#showsSource = show;
    if (!this.#canvas.isConnected) return;
    this.#block.dataset.diagram = show ? 'source' : 'drawn';
    this.#labels.bind(this.#toggle, 'textContent', (strings) => (show ? strings.showDiagram : strings.showSource));
  }

  async #draw(): Promise<void> {
    try {
      const svg = await renderDiagram(this.#source, hasLightText(this.#block));
      const { width } = svg.viewBox.baseVal;
      if (width > 0)
        svg.style.cssText += `;display:block;margin:auto;height:auto;width:100%;max-width:${width}px;min-width:${width * MIN_SCALE}px`;
      this.#canvas.shadowRoot?.replaceChildren(svg);
      this.#notice.remove();
      if (!this.#canvas.isConnected) this.#block.append(this.#toggle, this.#canvas);
      this.showSource(this.#showsSource);
    } catch (error) {
      // The error comes from another frame, so it is no instance of this one's Error.
      const [reason = ''] = String((error as { message?: unknown }).message).split('\n');
      this.#labels.bind(this.#notice, 'textContent', (strings) => strings.brokenDiagram(reason));
      this.#block.prepend(this.#notice);
    }
  }
}
