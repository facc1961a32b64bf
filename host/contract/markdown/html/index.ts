import type { Nodes, Root } from 'mdast';
import { htmlFlow } from 'micromark-core-commonmark';
import type { Construct, State } from 'micromark-util-types';
import { positionOver } from '../nodes.js';
import { isLineEnding, matchAt, type Rule } from '../rule.js';
import { withBlockHtml, type Siblings } from './blocks.js';
import { withInlineHtml } from './inline.js';
import { BLOCK_TAGS, INLINE_TAGS, MAX_ELEMENT_LENGTH } from './tags.js';

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    tagLine: 'tagLine';
  }
}

const MARKS = new RegExp(`</?(?:${BLOCK_TAGS}|${INLINE_TAGS})[\\s/>]`, 'i');
/** A `div` with a class or a style is a sample of code, and stays raw HTML. */
const BLOCK_TAG = new RegExp(`[ \\t]*</?(?!div\\s+(?!align=\\S+>))(?:${BLOCK_TAGS})(?:[ \\t][^<>\\n]*)?/?>`, 'iy');
const INLINE_TAG = new RegExp(`</?(?:${INLINE_TAGS})[\\s/>]`, 'iy');
const [VIRTUAL_SPACE, TAB, SPACE, LESS_THAN] = [-1, -2, 32, 60];

/** A line that begins with a block tag is a paragraph of its own, so that the lines after it are Markdown. */
function tagLine(text: string): Construct {
  return {
    name: 'tagLine',
    tokenize(effects, ok, nok) {
      const inLine: State = (code) => {
        if (code !== null && !isLineEnding(code)) {
          effects.consume(code);
          return inLine;
        }
        effects.exit('chunkText');
        effects.exit('tagLine');
        return ok(code);
      };
      const start: State = (code) => {
        if (code !== LESS_THAN) {
          effects.enter('whitespace');
          effects.consume(code);
          effects.exit('whitespace');
          return start;
        }
        effects.enter('tagLine');
        effects.enter('chunkText', { contentType: 'text' });
        return inLine(code);
      };
      return (code) => {
        // Right below another such line, an indented one is nested HTML and not code.
        const isIndentedCode = code !== LESS_THAN && this.events.at(-3)?.[1].type !== 'tagLine';
        return isIndentedCode || !matchAt(BLOCK_TAG, text, this.now().offset) ? nok(code) : start(code);
      };
    },
  };
}

/** CommonMark's raw HTML, which a harmless inline tag alone on its line does not begin. */
function rawHtml(text: string): Construct {
  return {
    ...htmlFlow,
    name: 'rawHtml',
    tokenize(effects, ok, nok) {
      return matchAt(INLINE_TAG, text, this.now().offset) ? nok : htmlFlow.tokenize.call(this, effects, ok, nok);
    },
  };
}

function applyBlockTags(parent: Nodes, mayPassOn: boolean): Omit<Siblings, 'blocks'> {
  if (!/^(?:root|blockquote|list|listItem|footnoteDefinition)$/.test(parent.type)) return { openAt: [] };
  const container = parent as Root;
  const isList = parent.type === 'list';
  const nodes = container.children.flatMap((child, index, { length }) => {
    const { strayEnd } = applyBlockTags(child, !isList || index === length - 1);
    return strayEnd ? [child, strayEnd] : [child];
  });
  const { blocks, ...rest } = withBlockHtml(nodes, mayPassOn);
  container.children = blocks;
  if (rest.strayEnd) container.position = positionOver(container, blocks.at(-1));
  return rest;
}

function applyInlineTags(node: Nodes): void {
  if (node.type === 'tableCell') node.children = withInlineHtml(node.children, 'cell');
  else if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'summary')
    node.children = withInlineHtml(node.children);
  else if ('children' in node) node.children.forEach(applyInlineTags);
}

/** Pairs of harmless tags become nodes. All other HTML stays `html` nodes, which are shown as text. */
export function harmlessHtml(text: string): Rule | undefined {
  if (!MARKS.test(text)) return undefined;
  const line = tagLine(text);
  const apply = (root: Root): void => {
    const openFrom = applyBlockTags(root, false).openAt.find((offset) => text.length - offset <= MAX_ELEMENT_LENGTH);
    if (openFrom !== undefined) root.data = { unsettledFrom: Math.min(openFrom, root.data?.unsettledFrom ?? Infinity) };
    applyInlineTags(root);
  };
  return {
    syntax: {
      flowInitial: { [VIRTUAL_SPACE]: line, [TAB]: line, [SPACE]: line },
      flow: { [LESS_THAN]: [line, rawHtml(text)] },
      disable: { null: ['htmlFlow'] },
    },
    tree: {
      enter: {
        tagLine(token) {
          this.enter({ type: 'paragraph', data: { isTagLine: true }, children: [] }, token);
        },
      },
      exit: {
        tagLine(token) {
          this.exit(token);
        },
      },
      transforms: [apply],
    },
  };
}
