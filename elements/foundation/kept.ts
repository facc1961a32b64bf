/** What the browser refused to store. It lasts as long as the page. */
const unstored = new Map<string, unknown>();

/** A small value that outlives a reload. It is in `localStorage`, which a reload in mid-keystroke cannot outrun. */
export class Kept<Value> {
  readonly #key: string;

  /** `isValue` tells a stored value from whatever else may be under its key. */
  constructor(
    key: string,
    private readonly isValue: (stored: Partial<Value>) => boolean,
  ) {
    this.#key = `dsh-review-kit/${key}`;
  }

  /** Whether a reload would lose it. */
  get isAtRisk(): boolean {
    return unstored.has(this.#key);
  }

  read(): Value | undefined {
    try {
      const stored = (unstored.get(this.#key) ??
        JSON.parse(localStorage.getItem(this.#key) ?? 'null')) as Partial<Value> | null;
      return stored && this.isValue(stored) ? (stored as Value) : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: Value | undefined): void {
    unstored.delete(this.#key);
    try {
      if (value === undefined) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      if (value !== undefined) unstored.set(this.#key, value);
    }
  }
}
