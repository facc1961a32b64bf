import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import { Definitions } from './definitions.js';
import { frontMatterBlock } from './front-matter.js';
import { CHUNK_LENGTH, FIRST_CHUNK_LENGTH, MAX_OPENING_LENGTH, PAGE_BUDGET, type Budget } from './limits.js';
import { guessBlockEnd, guessBlockStart, plainBlocks } from './plain-text.js';
import { renderPart, type PartRequest, type PartResult } from './render-part.js';

type Request = Omit<PartRequest, 'milliseconds'>;

/** A stretch of source, and what the parser made of it. */
interface Attempt {
  request: Request;
  result: PartResult;
}

/** Somewhere to parse, other than right now on this thread. */
export interface Engine {
  readonly budget: Budget;
  render(request: Request): Promise<PartResult>;
}

/** Consecutive blocks. A chunk comes again, with the same index, if a later definition changes it. */
export interface Chunk {
  index: number;
  blocks: Block[];
}

export interface ChunkLengths {
  first: number;
  later: number;
}

/** Carried over from one part to the next. */
class DocumentPass {
  position = 0;
  readonly #source: string;
  readonly #definitions = new Definitions();
  readonly #parsed: { index: number; end: number; request: Request }[] = [];
  #count = 0;

  constructor(source: string) {
    this.#source = source;
  }

  /** The request for the whole lines that cover `length` characters from here. */
  requestFor(length: number): Request {
    const end = this.#source.indexOf('\n', this.position + length) + 1 || this.#source.length;
    return this.request({ start: this.position, end }, end === this.#source.length);
  }

  request({ start, end }: Span, isComplete = true): Request {
    const text = this.#source.slice(start, end);
    return { text, base: start, isComplete, definitions: this.#definitions.usableIn(text) };
  }

  /** Moves past a part, if the parser finished any of it. */
  take({ request, result }: Attempt): Chunk | undefined {
    if ('limit' in result || result.length === 0) return undefined;
    this.#definitions.add(result.definitions);
    this.#parsed.push({ index: this.#count, end: this.position + result.length, request });
    return this.add(result.blocks, this.position + result.length);
  }

  add(blocks: Block[], end: number): Chunk {
    this.position = end;
    return { index: this.#count++, blocks };
  }

  /** Parts that use a definition from further down, which was unknown when they were parsed. */
  async *revisit(engine: Engine): AsyncGenerator<Chunk> {
    for (const part of this.#parsed) {
      // With the same text after it as before: the parser ends some blocks differently at the end of its input.
      const request = { ...part.request, definitions: this.#definitions.usableIn(part.request.text) };
      if (!request.definitions.some((definition) => definition.start >= part.end)) continue;
      const result = await engine.render(request);
      if (!('limit' in result)) yield { index: part.index, blocks: result.blocks };
    }
  }
}

async function withinBudget(engine: Engine, request: Request): Promise<Attempt> {
  const isTooLong = request.text.length > engine.budget.blockLength;
  return { request, result: isTooLong ? { limit: 'size' } : await engine.render(request) };
}

/** Parses on the spot the blocks that cover `length` characters and little more, since the parser is still cold. */
function openingPart(pass: DocumentPass, source: string, length: number): Attempt | undefined {
  const start = pass.position;
  const head = source.slice(start, start + MAX_OPENING_LENGTH);
  let attempt: Attempt | undefined;
  // The guess is wrong inside a fence or a loose list.
  for (const reach of [guessBlockStart(head, length), Math.min(length * 2, MAX_OPENING_LENGTH * 0.8)]) {
    const request = pass.requestFor(reach);
    if (request.text.length > MAX_OPENING_LENGTH || request.text.length <= (attempt?.request.text.length ?? 0))
      continue;
    attempt = { request, result: renderPart({ ...request, milliseconds: PAGE_BUDGET.milliseconds }) };
    if ('limit' in attempt.result || attempt.result.length >= length) break;
  }
  return attempt;
}

/** Parses the next chunk, reading further until a block ends. */
async function nextPart(pass: DocumentPass, engine: Engine, firstLength: number): Promise<Attempt> {
  for (let length = firstLength; ; length *= 2) {
    const attempt = await withinBudget(engine, pass.requestFor(length));
    if ('limit' in attempt.result || attempt.result.length > 0) return attempt;
  }
}

/**
 * Renders a document from the top, chunk by chunk. The first screen is parsed on the spot and the rest by
 * the engine. The blocks equal those of a single parse, unless one passes a limit and comes as plain text.
 */
export async function* renderDocument(
  source: string,
  engine: Engine,
  lengths: ChunkLengths = { first: FIRST_CHUNK_LENGTH, later: CHUNK_LENGTH },
): AsyncGenerator<Chunk> {
  const pass = new DocumentPass(source);
  const frontMatter = frontMatterBlock(source);
  if (frontMatter) yield pass.add([frontMatter], frontMatter.end);

  const opening = openingPart(pass, source, lengths.first);
  const first = opening && pass.take(opening);
  if (first) yield first;

  // After a part fails, its blocks go one at a time, so that only the one at fault loses its formatting.
  let singlyUntil = 0;
  while (pass.position < source.length) {
    const singly = pass.position < singlyUntil;
    const span = { start: pass.position, end: singly ? guessBlockEnd(source, pass.position) : source.length };
    const attempt = await (singly ? withinBudget(engine, pass.request(span)) : nextPart(pass, engine, lengths.later));
    const chunk = pass.take(attempt);
    if (chunk) yield chunk;
    else if (!singly) singlyUntil = pass.position + lengths.later;
    else
      for (const block of plainBlocks(source, span, 'limit' in attempt.result ? attempt.result.limit : 'size'))
        yield pass.add([block], block.end);
  }
  yield* pass.revisit(engine);
}
