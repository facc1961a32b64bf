import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import { withDefinitionsAhead } from './definitions-ahead.js';
import { Definitions, type Definition } from './definitions.js';
import { frontMatterBlock } from './front-matter.js';
import {
  CHUNK_LENGTH,
  FIRST_CHUNK_LENGTH,
  MAX_HIGHLIGHT_LENGTH,
  MAX_OPENING_LENGTH,
  PAGE_BUDGET,
  type Budget,
} from './limits.js';
import { lineEnd, openingEnd, partEnd } from './part-ends.js';
import { guessBlockEnd, plainBlocks } from './plain-text.js';
import { renderPart, type PartRequest, type PartResult } from './render-part.js';

const COLOUR = /<span class="code-\w+">([^<]*)<\/span>/g;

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
  /** Only the beginning of these blocks was parsed. The next chunk takes their place. */
  isPreview?: boolean;
}

/** Where a document is shown. */
export interface Screen {
  /** How many more characters it needs to be full, now that it has the chunks for the first `shown`. */
  lacks(shown: number, endsInPreview: boolean): number;
  /** Once it is full, no more work competes with it until this resolves. */
  painted(): Promise<void>;
}

export interface ChunkLengths {
  first: number;
  later: number;
}

function includesAll(definitions: readonly Definition[], others: readonly Definition[]): boolean {
  const keys = new Set(definitions.map((definition) => JSON.stringify(definition)));
  return others.every((other) => keys.has(JSON.stringify(other)));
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

  /** The request for what lies between here and `end`. */
  requestUpTo(end: number): Request {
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

  preview(blocks: Block[]): Chunk {
    return { index: this.#count, blocks, isPreview: true };
  }

  /** Parts that use a definition from further down, which was unknown or wrongly guessed when they were parsed. */
  async *revisit(engine: Engine): AsyncGenerator<Chunk> {
    for (const part of this.#parsed) {
      // With the same text after it as before: the parser ends some blocks differently at the end of its input.
      const request = { ...part.request, definitions: this.#definitions.usableIn(part.request.text) };
      const later = request.definitions.filter((definition) => definition.start >= part.end);
      const used = part.request.definitions;
      if (includesAll(used, later) && includesAll(request.definitions, used)) continue;
      const result = await engine.render(request);
      if (!('limit' in result)) yield { index: part.index, blocks: result.blocks };
    }
  }
}

async function withinBudget(engine: Engine, request: Request): Promise<Attempt> {
  const isTooLong = request.text.length > engine.budget.blockLength;
  return { request, result: isTooLong ? { limit: 'size' } : await engine.render(request) };
}

/** The beginning of some blocks as it will look once they are whole, or nothing if they will be plain text. */
function previewOf(source: string, blocks: Block[], budget: Budget): Block[] {
  const start = blocks[0]?.start ?? source.length;
  const length = guessBlockEnd(source, start) - start;
  if (length > budget.blockLength) return [];
  const isUncoloured = length > MAX_HIGHLIGHT_LENGTH && blocks[0]?.type === 'code';
  return isUncoloured ? blocks.map((block) => ({ ...block, html: block.html.replace(COLOUR, '$1') })) : blocks;
}

/** Parses on the spot the first `length` characters, and then whatever more the screen lacks. */
async function* opening(
  pass: DocumentPass,
  source: string,
  length: number,
  budget: Budget,
  screen?: Screen,
): AsyncGenerator<Chunk> {
  const reach = Math.min(source.length, pass.position + MAX_OPENING_LENGTH);
  let wanted = Math.max(length, pass.position + 1);
  while (pass.position < reach) {
    const start = pass.position;
    const end = openingEnd(source, start, wanted, reach);
    const bare = pass.requestUpTo(end);
    const request = { ...bare, definitions: withDefinitionsAhead(source, start, bare.text, bare.definitions) };
    const result = renderPart({
      ...request,
      previewLength: screen && wanted - start - 1,
      milliseconds: PAGE_BUDGET.milliseconds,
    });
    if ('limit' in result) return;
    const chunk = pass.take({ request, result });
    if (chunk) yield chunk;
    if (!screen || pass.position === source.length) return;

    const preview = previewOf(source, result.preview ?? [], budget);
    if (preview.length > 0) yield pass.preview(preview);
    else if (result.preview?.length) return;
    const shown = preview.length > 0 ? end : pass.position;
    const lacking = wanted < reach ? screen.lacks(shown, preview.length > 0) : 0;
    if (lacking === 0) {
      await screen.painted();
      return;
    }
    // What is not finished is parsed again each time, so the steps through it grow.
    const leastStep = 1 + (Math.max(0, wanted - pass.position) >> 2);
    wanted = Math.max(shown + lacking, wanted + leastStep);
  }
}

/** Parses the next chunk, reading further until a block ends. */
async function nextPart(pass: DocumentPass, source: string, engine: Engine, firstLength: number): Promise<Attempt> {
  let end = partEnd(source, pass.position, firstLength);
  for (let length = firstLength; ; end = lineEnd(source, pass.position + length)) {
    const attempt = await withinBudget(engine, pass.requestUpTo(end));
    if ('limit' in attempt.result || attempt.result.length > 0) return attempt;
    while (pass.position + length < end) length *= 2;
  }
}

/**
 * Renders a document from the top, chunk by chunk. The first screen is parsed on the spot and the rest by
 * the engine. The blocks equal those of a single parse, unless one passes a limit and comes as plain text.
 * With a `screen`, a block that reaches far below it comes first as a preview.
 */
export async function* renderDocument(
  source: string,
  engine: Engine,
  lengths: ChunkLengths = { first: FIRST_CHUNK_LENGTH, later: CHUNK_LENGTH },
  screen?: Screen,
): AsyncGenerator<Chunk> {
  const pass = new DocumentPass(source);
  const frontMatter = frontMatterBlock(source);
  if (frontMatter) yield pass.add([frontMatter], frontMatter.end);

  yield* opening(pass, source, lengths.first, engine.budget, screen);

  // After a part fails, its blocks go one at a time, so that only the one at fault loses its formatting.
  let singlyUntil = 0;
  while (pass.position < source.length) {
    const singly = pass.position < singlyUntil;
    const span = { start: pass.position, end: singly ? guessBlockEnd(source, pass.position) : source.length };
    const attempt = await (singly
      ? withinBudget(engine, pass.request(span))
      : nextPart(pass, source, engine, lengths.later));
    const chunk = pass.take(attempt);
    if (chunk) yield chunk;
    else if (!singly) singlyUntil = pass.position + lengths.later;
    else
      for (const block of plainBlocks(source, span, 'limit' in attempt.result ? attempt.result.limit : 'size'))
        yield pass.add([block], block.end);
  }
  yield* pass.revisit(engine);
}
