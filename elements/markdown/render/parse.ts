import type { Root } from 'mdast';
import type { Construct, Extension, ParseContext, TokenizeContext } from 'micromark-util-types';
import { parseMarkdown } from '../../../host/contract/markdown/parse.js';
import type { Definition } from './definitions.js';
import { LimitReached, MAX_INLINE_MARKS, MAX_NESTING } from './limits.js';
import { linkTails } from './link-tails.js';

/** micromark's code for `\n`. */
const LINE_FEED = -4;

/** A construct that never matches, so it only watches the parser pass. */
function watcher(watch: (context: TokenizeContext) => void): Construct {
  return {
    tokenize(_effects, _ok, nok) {
      watch(this);
      return nok;
    },
  };
}

function at(characters: string, construct: Construct): Record<number, Construct> {
  return Object.fromEntries(Array.from(characters, (character) => [character.charCodeAt(0), construct]));
}

/** Stops a parse from inside, which works on the page's thread too. */
function guard(milliseconds: number): Extension {
  const deadline = performance.now() + milliseconds;
  const marks = new Map<TokenizeContext, number>();
  let line = 0;
  let depth = 0;

  const checkTime = (): void => {
    if (performance.now() > deadline) throw new LimitReached('time');
  };
  const onContainer = watcher((context) => {
    checkTime();
    depth = context.now().line === line ? depth + 1 : 0;
    line = context.now().line;
    // The parser looks at a container up to twice; the exact depth is checked on the tree.
    if (depth > MAX_NESTING * 2) throw new LimitReached('nesting');
  });
  const onMark = watcher((paragraph) => {
    checkTime();
    const count = (marks.get(paragraph) ?? 0) + 1;
    if (count > MAX_INLINE_MARKS) throw new LimitReached('markup');
    marks.set(paragraph, count);
  });
  const onProgress = watcher(checkTime);
  // Only where the parser stops anyway: a new stop, as inside a run of backticks, would change what it finds.
  const text = { [LINE_FEED]: onProgress, ...at('<&', onProgress), ...at('*_~[]', onMark) };
  return { document: at('>*+-[0123456789', onContainer), text };
}

/** Tells the parser of labels that are defined in other parts of the document. */
function predefined(definitions: readonly Definition[]): Extension {
  let told = false;
  const tell = watcher(({ parser }: { parser: ParseContext }) => {
    if (told) return;
    told = true;
    parser.gfmFootnotes ??= [];
    for (const { label, isFootnote } of definitions) {
      const labels = isFootnote ? parser.gfmFootnotes : parser.defined;
      labels.push(label.toUpperCase());
    }
  });
  return { text: at('[]', tell) };
}

export function parse(text: string, definitions: readonly Definition[], milliseconds: number): Root {
  return parseMarkdown(text, {
    extensions: [predefined(definitions), guard(milliseconds)],
    mdastExtensions: [linkTails],
  });
}
