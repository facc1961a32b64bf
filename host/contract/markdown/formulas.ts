import type { Code as CodeBlock, Parent } from 'mdast';
import type { CompileContext, Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Code, Construct, Effects, State, Token, TokenizeContext } from 'micromark-util-types';
import { blockFormulaEnd, inlineFormulaAt, texOf } from './formula-spans.js';
import { spanOf, type MathBlock } from './nodes.js';
import { isLineEnding, lineEndAfter, type Rule } from './rule.js';

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    blockFormula: 'blockFormula';
    inlineFormula: 'inlineFormula';
    formulaLine: 'formulaLine';
  }
}

const MARKS = /\$|\\[([]|\\begin\{|[`~] *math/;
const MARK_AFTER_WORDS = /[^\s>] ?(?:\$\$|\\\[) *\n/;
const SPACE = 32;
const DOLLAR = 36;
const BACKSLASH = 92;

/** Consumes the lines of a formula. It ends at `end`, or else at `cutShort`, where its paragraph or container does. */
function linesUpTo(
  end: number,
  context: TokenizeContext,
  effects: Effects,
  { done, cutShort, isOutside = () => false }: { done: State; cutShort: State; isOutside?: (line: number) => boolean },
): State {
  const sameContainer: Construct = {
    partial: true,
    tokenize: (inner, ok, nok) => (code) => {
      inner.enter('lineEnding');
      inner.consume(code);
      inner.exit('lineEnding');
      return (next) => (next === null || isOutside(context.now().line) ? nok(next) : ok(next));
    },
  };
  const lineStart: State = (code) => {
    if (context.now().offset >= end) return done(code);
    if (code === null) return cutShort(code);
    if (isLineEnding(code)) return effects.attempt(sameContainer, lineStart, cutShort)(code);
    effects.enter('formulaLine');
    return inLine(code);
  };
  const inLine: State = (code) => {
    if (code !== null && !isLineEnding(code) && context.now().offset < end) {
      effects.consume(code);
      return inLine;
    }
    effects.exit('formulaLine');
    return lineStart(code);
  };
  return lineStart;
}

function inlineFormula(text: string): Construct {
  return {
    name: 'inlineFormula',
    tokenize(effects, ok, nok) {
      const { offset } = this.now();
      const written = inlineFormulaAt(text, offset);
      if (!written) return nok;
      const done = (code: Code): State | undefined => {
        effects.exit('inlineFormula');
        return ok(code);
      };
      effects.enter('inlineFormula');
      return linesUpTo(offset + written.length, this, effects, { done, cutShort: nok });
    },
  };
}

/** Makes a paragraph of the words of a line up to `end`, or of all of them. */
function wordsUpTo(end: number, context: TokenizeContext, effects: Effects, done: State): State {
  const isOver = (code: Code): boolean => code === null || isLineEnding(code) || context.now().offset >= end;
  const inWords: State = (code) => {
    if (!isOver(code)) {
      effects.consume(code);
      return inWords;
    }
    effects.exit('chunkText');
    effects.exit('paragraph');
    return done(code);
  };
  const start: State = (code) => {
    if (isOver(code)) return done(code);
    if (code === SPACE || (code ?? 0) < 0) {
      effects.enter('whitespace');
      effects.consume(code);
      effects.exit('whitespace');
      return start;
    }
    effects.enter('paragraph');
    effects.enter('chunkText', { contentType: 'text' });
    return inWords(code);
  };
  return start;
}

/** `openingFrom` gives the offset of the opening mark, if there is one, for the line that begins at an offset. */
function blockFormula(
  text: string,
  openingFrom: (offset: number) => number | undefined,
  onOpen: (offset: number) => void,
): Construct {
  return {
    name: 'blockFormula',
    // A line such as `- b` within it begins no list.
    concrete: true,
    tokenize(effects, ok, nok) {
      const { offset } = this.now();
      const opening = openingFrom(offset);
      const end = opening === undefined ? undefined : blockFormulaEnd(text, opening, opening > offset);
      if (end === 'open') onOpen(offset);
      if (opening === undefined || typeof end !== 'number') return nok;
      if (this.interrupt) return ok;
      const done: State = (code) => {
        effects.exit('blockFormula');
        return wordsUpTo(Infinity, this, effects, ok)(code);
      };
      const isOutside = (line: number): boolean => this.parser.lazy[line] === true;
      return wordsUpTo(opening, this, effects, (code) => {
        effects.enter('blockFormula');
        return linesUpTo(end, this, effects, { done, cutShort: done, isOutside })(code);
      });
    },
  };
}

/** The opening mark with which a line of words ends, if it does. */
function openingAfterWords(text: string, offset: number): number | undefined {
  const line = text.slice(offset, lineEndAfter(text, offset)).trimEnd();
  const opens = line.endsWith('$$') ? line.split('$$').length % 2 === 0 : line.endsWith('\\[');
  return opens && line.length > 2 ? offset + line.length - 2 : undefined;
}

function enterFormula(this: CompileContext, token: Token): undefined {
  const written = this.sliceSerialize(token).trimEnd();
  const type = token.type === 'blockFormula' ? 'math' : 'inlineMath';
  this.enter({ type, written, value: texOf(written), isDisplay: /^(?:\$\$|\\[[b])/.test(written) }, token);
  this.buffer();
}

function exitFormula(this: CompileContext, token: Token): undefined {
  this.resume();
  this.exit(token);
}

function fromFence(node: CodeBlock, text: string): MathBlock {
  const { start, end } = spanOf(node);
  const source = text.slice(start, end);
  const [opening = ''] = source.split('\n', 1);
  const closing = /\n[ \t>]*(`{3,}|~{3,})[ \t]*$/.exec(source)?.[1];
  const written = [opening, node.value, ...(closing && !node.value.endsWith(closing) ? [closing] : [])].join('\n');
  const tex = node.value.trim();
  return {
    type: 'math',
    written,
    value: /^(?:\$\$|\\\[)/.test(tex) ? texOf(tex) : tex,
    isDisplay: true,
    position: node.position,
  };
}

function replaceFences(parent: Parent, text: string): void {
  parent.children.forEach((node, index) => {
    if (node.type === 'code' && node.lang === 'math' && !node.meta && node.value.trim() !== '')
      parent.children[index] = fromFence(node, text);
    else if ('children' in node && node.type !== 'paragraph') replaceFences(node, text);
  });
}

/** `$…$`, `$$…$$`, `\(…\)`, `\[…\]`, environments such as `align`, and `math` fences. */
export function formulas(text: string): Rule | undefined {
  if (!MARKS.test(text)) return undefined;
  let unsettledFrom: number | undefined;
  const onOpen = (offset: number): void => void (unsettledFrom ??= offset);
  const block = blockFormula(text, (offset) => offset, onOpen);
  const afterWords = MARK_AFTER_WORDS.test(text)
    ? [blockFormula(text, (offset) => openingAfterWords(text, offset), onOpen)]
    : [];
  const inline = inlineFormula(text);
  const tree: TreeExtension = {
    enter: { blockFormula: enterFormula, inlineFormula: enterFormula },
    exit: { blockFormula: exitFormula, inlineFormula: exitFormula },
    transforms: [
      (root) => {
        if (unsettledFrom !== undefined) root.data = { unsettledFrom };
        if (text.includes('math')) replaceFences(root, text);
      },
    ],
  };
  return {
    syntax: {
      flow: { [DOLLAR]: block, [BACKSLASH]: block, null: afterWords },
      text: { [DOLLAR]: inline, [BACKSLASH]: inline },
    },
    tree,
  };
}
