import { runInNewContext } from 'node:vm';
import { compile, parse, postprocess, preprocess } from 'micromark';
import { gfmHtml } from 'micromark-extension-gfm';
import type { Event, HtmlExtension, Token } from 'micromark-util-types';
import { invisibleRuns, standInFor } from '../../contract/invisible.js';
import { markdownSyntax } from '../../contract/markdown-syntax.js';
import { normalizeText } from '../../contract/text.js';

/** The parser is superlinear on some inputs, and runs on the runtime's own thread. */
const PARSE_TIMEOUT_MS = 2000;
/** Syntax that would take words off the page is printed as it is written. An image is then a `!` and a link. */
const PRINTED_AS_WRITTEN = ['definition', 'labelStartImage', 'gfmFootnoteDefinition'];
/** An image is printed as its description and address, and ends its line as the picture would. */
const IMAGE = /!(<a [^<>]*>[^<>]*<\/a> <small>[^<>]*<\/small>)/g;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function withStandIns(html: string): string {
  let result = '';
  let position = 0;
  for (const { index, characters } of invisibleRuns(html)) {
    result += html.slice(position, index) + escapeHtml(Array.from(characters, standInFor).join(''));
    position = index + characters.length;
  }
  return result + html.slice(position);
}

/** A token that the compiler has no use for, which `ASIDES` prints in small type. */
function asAside([, token, context]: Event): Event {
  return ['exit', { ...token, type: 'chunkString' }, context];
}

const ASIDES: HtmlExtension = {
  exit: {
    chunkString(token) {
      this.raw(` <small>${this.encode(this.sliceSerialize(token))}</small>`);
    },
  },
};

/** Prints a link's address and title after it, and a fence's opening words above its code. */
function withAsides(events: readonly Event[]): Event[] {
  return events.flatMap((event, index): Event[] => {
    const [side, { type }] = event;
    const previous = events[index - 1];
    if (side === 'exit' && type === 'link' && previous?.[1].type === 'resource') return [event, asAside(previous)];
    if (side !== 'enter' || type !== 'codeFenced') return [event];
    // The fence, its marks, perhaps a space, then the words.
    const [fence, ...inFence] = events.slice(index + 1, index + 7);
    const info = inFence.find(([, token]) => token.type === 'codeFencedFenceInfo');
    return fence && info ? [asAside(['exit', { ...fence[1], start: info[1].start }, fence[2]]), event] : [event];
  });
}

/** Tables with cells past the last column, and lists whose numbers a count from the first would not give. */
function lossyBlocks(events: readonly Event[]): Set<Token> {
  const lossy = new Set<Token>();
  const lists: { token: Token; numbers: number[] }[] = [];
  let table: { token: Token; columns: number; cells: number } | undefined;
  for (const [side, token, context] of events) {
    if (side === 'exit') continue;
    if (token.type === 'listOrdered') lists.push({ token, numbers: [] });
    if (token.type === 'listItemValue') {
      const list = lists.findLast((open) => open.token.end.offset > token.start.offset);
      list?.numbers.push(Number(context.sliceSerialize(token)));
    }
    // The table extension's token types are not declared here.
    const type: string = token.type;
    if (type === 'table') table = { token, columns: 0, cells: 0 };
    if (!table) continue;
    if (type === 'tableHeader') table.columns++;
    if (type === 'tableRow') table.cells = 0;
    if (type === 'tableData') table.cells++;
    if (table.cells > table.columns) lossy.add(table.token);
  }
  for (const { token, numbers } of lists) {
    const [first = 0] = numbers;
    if (numbers.some((number, index) => number !== first && number !== first + index)) lossy.add(token);
  }
  return lossy;
}

/** Prints a block that formatting would take words from as code. */
function withLossyBlocksAsCode(events: readonly Event[], markdown: string): Event[] {
  const lossy = lossyBlocks(events);
  let skipped: Token | undefined;
  return events.flatMap((event): Event[] => {
    const [, token, context] = event;
    if (skipped) {
      if (token === skipped) skipped = undefined;
      return [];
    }
    if (!lossy.has(token)) return [event];
    skipped = token;
    const code: Token = { ...token, type: 'codeIndented' };
    const sliceSerialize = (): string => markdown.slice(token.start.offset, token.end.offset);
    return [
      ['enter', code, context],
      ['exit', { ...token, type: 'data' }, { ...context, sliceSerialize }],
      ['exit', code, context],
    ];
  });
}

function render(markdown: string): string {
  const extensions = [...markdownSyntax(), { disable: { null: PRINTED_AS_WRITTEN } }];
  const chunks = preprocess()(markdown, undefined, true);
  const events = postprocess(parse({ extensions }).document().write(chunks));
  return compile({ htmlExtensions: [gfmHtml(), ASIDES] })(withAsides(withLossyBlocksAsCode(events, markdown)));
}

/** Every word of a review as HTML. Raw HTML comes out as text, and so does a link that leads to no website. */
export function bodyHtml(text: string): string {
  const markdown = normalizeText(text);
  try {
    const html = runInNewContext('render(markdown)', { render, markdown }, { timeout: PARSE_TIMEOUT_MS }) as string;
    return withStandIns(html)
      .replace(IMAGE, '$1<br>')
      .replace(/<a href="(?!https?:|mailto:|#)[^"]*"/gi, '<a')
      .replace(/<code class="[^"]*"/g, '<code');
  } catch {
    return `<pre>${withStandIns(escapeHtml(markdown))}</pre>`;
  }
}
