import type { DraftHome } from '../../../feedback/subject.js';

/** Things that the person has ticked. They are kept in the session's draft book, so every tab and browser has them. */
export class Marks {
  readonly #key: string;
  #ids = new Set<string>();

  constructor(
    name: string,
    private readonly home: DraftHome,
    private readonly onChange: () => void,
  ) {
    this.#key = `\n\nmarks\n${name}`;
  }

  /** Runs before each render. */
  read(): void {
    this.#ids = new Set(this.home.address?.book.snapshot(this.#key).map(({ id }) => id));
  }

  get isEmpty(): boolean {
    return this.#ids.size === 0;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  set(id: string, isMarked: boolean): void {
    this.home.address?.book.write(this.#key, id, isMarked ? '' : null);
    this.onChange();
  }
}
