/** In painting order: a later one covers an earlier one. */
const LAYERS = ['earlier', 'comment', 'delete', 'active', 'picked'] as const;
export type Layer = (typeof LAYERS)[number];

/** The registry belongs to the whole page, so every document adds to the same highlights. */
function sharedHighlight(layer: Layer): Highlight | undefined {
  if (!('highlights' in CSS)) return undefined;
  const name = `review-kit-${layer}`;
  const highlight = CSS.highlights.get(name) ?? new Highlight();
  highlight.priority = LAYERS.indexOf(layer);
  CSS.highlights.set(name, highlight);
  return highlight;
}

/** Paints one document's ranges through the CSS Custom Highlight API, which leaves its DOM alone. */
export class Highlights {
  readonly #painted = new Map<Layer, readonly Range[]>();

  paint(layer: Layer, ranges: readonly Range[]): void {
    // The panel paints every layer on each render, and most are empty.
    if (ranges.length === 0 && !this.#painted.get(layer)?.length) return;
    const highlight = sharedHighlight(layer);
    for (const range of this.#painted.get(layer) ?? []) highlight?.delete(range);
    for (const range of ranges) highlight?.add(range);
    this.#painted.set(layer, ranges);
  }

  clear(): void {
    for (const layer of this.#painted.keys()) this.paint(layer, []);
  }
}
