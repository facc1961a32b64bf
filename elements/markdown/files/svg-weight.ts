const MAX_LENGTH = 1_000_000;
/** Counting an element again each time that something refers to it. */
const MAX_ELEMENTS = 10_000;
const MAX_DEPTH = 100;
/** Another SVG within it, or a transformation, whose weight cannot be counted here. */
const UNCOUNTED = /data:image\/svg|<\?xml-stylesheet[^>]{0,200}xsl/i;
const REFERENCE = /(?:^\s*|url\(\s*["']?)#([^\s"')]+)/g;

function referencesOf({ attributes }: Element): string[] {
  const values = Array.from(attributes, ({ localName, value }) =>
    localName === 'href' || value.includes('url(') ? value : '',
  );
  return values.flatMap((value) => Array.from(value.matchAll(REFERENCE), ([, id = '']) => id));
}

/**
 * Whether an SVG would hold up the page, whose thread builds it. A few nested `<use>` make a billion shapes.
 * The document that is parsed here is inert: it runs nothing and fetches nothing.
 */
export function isHeavySvg(source: string): boolean {
  if (source.length > MAX_LENGTH || UNCOUNTED.test(source)) return true;
  const svg = new DOMParser().parseFromString(source, 'image/svg+xml');
  let budget = MAX_ELEMENTS;
  const fits = (element: Element | null, depth: number): boolean => {
    if (!element) return true;
    budget--;
    if (budget < 0 || depth > MAX_DEPTH) return false;
    const referred = referencesOf(element).map((id) => svg.getElementById(id));
    return [...element.children, ...referred].every((next) => fits(next, depth + 1));
  };
  return !fits(svg.documentElement, 0);
}
