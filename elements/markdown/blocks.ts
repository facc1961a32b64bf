import { indexAt, type Span } from '../../host/contract/text.js';

/** Ties `length` rendered characters from offset `at` to their source. */
export interface Run extends Span {
  at: number;
  length: number;
}

/** A top-level block, rendered. `start` and `end` are offsets into the whole source. */
export interface Block extends Span {
  /** The type of its Markdown node, or `frontMatter`, or `plain` for source shown as it is. */
  type: string;
  /** One element. Not yet sanitised. */
  html: string;
  /** The text content of `html`. */
  text: string;
  runs: Run[];
  /** Every paragraph, heading, table row and code block in it: what can be picked whole. */
  leaves: Span[];
  headingLevel?: number;
  /** A heading's name in the outline and in a `#fragment`. */
  title?: string;
  /** The headings within a `<details>` or a `<div>`. */
  innerHeadings?: Heading[];
  /** On the first piece of a block shown as plain text: the limit that it passed. */
  limit?: Limit;
}

export type Limit = 'size' | 'nesting' | 'markup' | 'time';

export function blockIndexAt(blocks: readonly Block[], offset: number): number {
  return Math.max(
    0,
    indexAt(blocks, offset, (block) => block.start),
  );
}

/** An escape or entity is longer in the source than on screen, and has no inside to point at. */
function isLiteral(run: Run): boolean {
  return run.length === run.end - run.start;
}

/** The source of a stretch of a block's text, or undefined if it holds only separators. */
export function sourceSpan({ runs }: Block, text: Span): Span | undefined {
  const before = indexAt(runs, text.start, (run) => run.at + run.length);
  const first = runs[before + 1];
  const last = runs[indexAt(runs, text.end - 1, (run) => run.at)];
  if (!first || !last || first.at > last.at || text.start >= text.end) return undefined;
  return {
    start: isLiteral(first) ? first.start + Math.max(0, text.start - first.at) : first.start,
    end: isLiteral(last) ? Math.min(last.end, last.start + text.end - last.at) : last.end,
  };
}

/** The stretch of a block's text that shows a stretch of source, or undefined if none of it is shown. */
export function textSpan({ runs }: Block, source: Span): Span | undefined {
  const before = indexAt(runs, source.start, (run) => run.end);
  const first = runs[before + 1];
  const last = runs[indexAt(runs, source.end - 1, (run) => run.start)];
  if (!first || !last || first.at > last.at) return undefined;
  return {
    start: isLiteral(first) ? first.at + Math.max(0, source.start - first.start) : first.at,
    end: last.at + (isLiteral(last) ? Math.min(last.length, source.end - last.start) : last.length),
  };
}

export function blocksWithin(blocks: readonly Block[], span: Span): Block[] {
  return blocks.slice(blockIndexAt(blocks, span.start), blockIndexAt(blocks, span.end - 1) + 1);
}

/** A stretch of source as it reads on screen. */
export function renderedText(blocks: readonly Block[], span: Span): string {
  return blocksWithin(blocks, span)
    .flatMap((block) => {
      const shown = textSpan(block, span);
      return shown ? [block.text.slice(shown.start, shown.end)] : [];
    })
    .join('\n');
}

export interface Heading extends Span {
  level: number;
  text: string;
}

export function headingsOf(blocks: readonly Block[]): Heading[] {
  return blocks.flatMap(({ start, end, headingLevel: level, title, innerHeadings = [] }) =>
    level && title ? [{ start, end, level, text: title }] : innerHeadings,
  );
}

/** The heading that a GitHub-style `#fragment` names. */
export function headingForFragment(blocks: readonly Block[], fragment: string): Heading | undefined {
  const seen = new Map<string, number>();
  return headingsOf(blocks).find((heading) => {
    const slug = heading.text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M} _-]/gu, '')
      .replaceAll(' ', '-');
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    return (repeats === 0 ? slug : `${slug}-${repeats}`) === fragment.toLowerCase();
  });
}
