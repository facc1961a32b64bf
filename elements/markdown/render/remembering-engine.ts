import type { Budget } from './limits.js';
import { movedBlock } from './moved-block.js';
import type { Engine } from './render-document.js';
import type { Part, PartRequest, PartResult } from './render-part.js';

type Request = Omit<PartRequest, 'milliseconds'>;

/** In characters of source: two rounds of the largest plan. */
const CAPACITY = 4_500_000;

/** Everything that a result depends on, but for where the part stands. */
function keyOf({ text, base, isComplete, definitions }: Request): string {
  const placed = definitions.map((definition) => ({
    ...definition,
    start: Math.max(-1, Math.min(definition.start - base, text.length)),
  }));
  return JSON.stringify([isComplete, placed]) + text;
}

function movedPart(part: Part, distance: number): Part {
  return {
    ...part,
    blocks: part.blocks.map((block) => movedBlock(block, distance)),
    definitions: part.definitions.map((definition) => ({ ...definition, start: definition.start + distance })),
  };
}

/** Parses each part once. A comparison needs what the view has already parsed, and rounds share much of their text. */
export class RememberingEngine implements Engine {
  /** The least recently used comes first. */
  readonly #parts = new Map<string, { base: number; result: Promise<PartResult> }>();
  #length = 0;

  constructor(
    private readonly engine: Engine,
    private readonly capacity = CAPACITY,
  ) {}

  get budget(): Budget {
    return this.engine.budget;
  }

  async render(request: Request): Promise<PartResult> {
    const key = keyOf(request);
    const known = this.#parts.get(key) ?? { base: request.base, result: this.engine.render(request) };
    this.#forget(key);
    this.#parts.set(key, known);
    this.#length += key.length;
    for (const oldest of this.#parts.keys()) {
      if (this.#length <= this.capacity) break;
      this.#forget(oldest);
    }
    try {
      const result = await known.result;
      if (!('limit' in result)) return movedPart(result, request.base - known.base);
      // A busy machine may have been to blame.
      this.#forget(key);
      return result;
    } catch (error) {
      this.#forget(key);
      throw error;
    }
  }

  #forget(key: string): void {
    if (this.#parts.delete(key)) this.#length -= key.length;
  }
}
