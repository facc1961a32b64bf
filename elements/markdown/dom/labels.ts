import type { MarkdownStrings } from '../strings.js';

type Property = 'textContent' | 'ariaLabel' | 'title';
type Pick = (strings: MarkdownStrings) => string;

/** The wording of controls inside a document, which follows the language without a new render. */
export class Labels {
  readonly #bound = new Map<HTMLElement, Partial<Record<Property, Pick>>>();
  readonly #strings: () => MarkdownStrings;

  constructor(strings: () => MarkdownStrings) {
    this.#strings = strings;
  }

  bind(element: HTMLElement, property: Property, pick: Pick): void {
    this.#bound.set(element, { ...this.#bound.get(element), [property]: pick });
    element[property] = pick(this.#strings());
  }

  refresh(): void {
    const strings = this.#strings();
    for (const [element, picks] of this.#bound) {
      for (const [property, pick] of Object.entries(picks)) element[property as Property] = pick(strings);
    }
  }

  clear(): void {
    this.#bound.clear();
  }
}
