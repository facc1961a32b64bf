import type { Anchor } from '../../../host/contract/feedback/comments.js';
import { MAX_QUOTE_LENGTH } from '../../../host/contract/limits.js';
import { fingerprint, indexAt, wholeCharacterCut, type Span } from '../../../host/contract/text.js';

const CONTEXT_LENGTH = 64;

/** Gives a stretch of source as it reads on screen, or '' if it is not there. */
export type ShownText = (span: Span) => string;

/** One version of a document's normalised source, indexed on first use. */
export class SourceText {
  #version: string | undefined;
  #lines: Span[] | undefined;

  /** `version` is for a text whose content already has a name, such as a hash. */
  constructor(
    readonly text: string,
    version?: string,
  ) {
    this.#version = version;
  }

  get version(): string {
    this.#version ??= fingerprint(this.text);
    return this.#version;
  }

  /** Each line, without its line break. */
  get lines(): readonly Span[] {
    if (!this.#lines) {
      let start = 0;
      this.#lines = this.text.split('\n').map((line) => {
        const span = { start, end: start + line.length };
        start = span.end + 1;
        return span;
      });
    }
    return this.#lines;
  }

  /** The number of the line at an offset, from 1. */
  lineAt(offset: number): number {
    return indexAt(this.lines, offset, (line) => line.start) + 1;
  }

  /** The first and last line of a stretch. */
  linesOf({ start, end }: Span): [number, number] {
    return [this.lineAt(start), this.lineAt(Math.max(start, end - 1))];
  }
}

function shorten(quote: string): string {
  if (quote.length <= MAX_QUOTE_LENGTH) return quote;
  const kept = MAX_QUOTE_LENGTH / 2 - 10;
  return `${quote.slice(0, wholeCharacterCut(quote, kept))} […] ${quote.slice(wholeCharacterCut(quote, quote.length - kept))}`;
}

/** A passage as it reads on screen, or its source if it is not there. */
export function quoteAt({ text }: SourceText, span: Span, shown: ShownText): string {
  return shown(span) || text.slice(span.start, span.end);
}

/** Without `shown`, the source is taken to be on screen as it is written. */
export function createAnchor(
  source: SourceText,
  span: Span,
  shown: ShownText = ({ start, end }) => source.text.slice(start, end),
): Anchor {
  const { text } = source;
  const { start, end } = span;
  const lines = source.linesOf(span);
  const quote = quoteAt(source, span, shown);
  const exact = text.slice(start, Math.min(end, start + MAX_QUOTE_LENGTH));

  const copiesIn = (part: Span): number =>
    part.start < part.end && quote !== '' ? shown(part).split(quote).length - 1 : 0;
  const earlier = copiesIn({ start: source.lines[lines[0] - 1]?.start ?? start, end: start });
  const later = copiesIn({ start: end, end: source.lines[lines[1] - 1]?.end ?? end });
  return {
    version: source.version,
    start,
    end,
    quote: shorten(quote),
    lines,
    ...(earlier + later > 0 ? { occurrence: earlier + 1 } : {}),
    exact,
    prefix: text.slice(Math.max(0, start - CONTEXT_LENGTH), start),
    suffix: text.slice(end, end + CONTEXT_LENGTH),
    repeated: text.indexOf(exact) < start || text.includes(exact, start + 1),
  };
}
