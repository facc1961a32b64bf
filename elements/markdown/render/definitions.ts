/** A link reference definition or a footnote: the only Markdown that reaches across blocks. */
export interface Definition {
  /** Normalised, in lower case. */
  label: string;
  isFootnote: boolean;
  url: string;
  title: string;
  /** Where it stands. Of two with one label the earlier counts. */
  start: number;
}

const BRACKETED = /\[(?=((?:[^[\]\\]|\\[^]){1,999})\])/g;

/** Equal for a label and any way of writing it, also across the lines of a quote. */
export function looseLabel(label: string): string {
  return label
    .replace(/[\s>^]/g, '')
    .replaceAll('\0', '\uFFFD')
    .toLowerCase()
    .toUpperCase();
}

/** Whatever stands in square brackets, as loose labels. */
export function labelsIn(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(BRACKETED), ([, label = '']) => looseLabel(label)));
}

/** A document's definitions, so that each part can be parsed with just those it may use. */
export class Definitions {
  readonly #byLabel = new Map<string, Map<string, Definition>>();

  add(definitions: readonly Definition[]): void {
    for (const definition of definitions) {
      const loose = looseLabel(definition.label);
      const alike = this.#byLabel.get(loose) ?? new Map<string, Definition>();
      const key = `${definition.isFootnote}:${definition.label}`;
      if (!alike.has(key)) alike.set(key, definition);
      this.#byLabel.set(loose, alike);
    }
  }

  usableIn(text: string): Definition[] {
    if (this.#byLabel.size === 0) return [];
    return [...labelsIn(text)].flatMap((label) => [...(this.#byLabel.get(label)?.values() ?? [])]);
  }
}
