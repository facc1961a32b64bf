import type { Root } from 'mdast';
import { fromMarkdown, type Extension as TreeExtension } from 'mdast-util-from-markdown';
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemFromMarkdown } from 'mdast-util-gfm-task-list-item';
import type { Extension } from 'micromark-util-types';
import { markdownSyntax } from '../markdown-syntax.js';
import { alerts } from './alerts.js';
import { formulas } from './formulas.js';
import { harmlessHtml } from './html/index.js';
import { labelledLines } from './labelled-lines.js';
import { paths } from './paths.js';
import { spacedPaths } from './spaced-paths.js';
import { tablePipes } from './table-pipes.js';

const GFM_SYNTAX = markdownSyntax();
const GFM_TREE = [
  // Its transform finds a few more bare links, at the price of their source positions.
  { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] },
  gfmFootnoteFromMarkdown(),
  gfmStrikethroughFromMarkdown(),
  gfmTableFromMarkdown(),
  gfmTaskListItemFromMarkdown(),
];

/** Where two read the same character, the later one is asked first. */
const RULES = [paths, spacedPaths, formulas, tablePipes, labelledLines, alerts, harmlessHtml];

export interface ParseOptions {
  extensions?: readonly Extension[];
  mdastExtensions?: readonly TreeExtension[];
}

/**
 * Parses the kit's dialect: GFM as models write it. `text` must be normalised, with `\n` for line breaks.
 * micromark is superlinear on some inputs, so a caller bounds the time, as with an extension that watches a clock.
 */
export function parseMarkdown(text: string, { extensions = [], mdastExtensions = [] }: ParseOptions = {}): Root {
  // micromark skips a byte order mark without counting it, and the rules look at the text by its offsets.
  const counted = text.replace(/^\uFEFF/, '');
  const rules = RULES.flatMap((rule) => rule(counted) ?? []);
  return fromMarkdown(text, {
    extensions: [...GFM_SYNTAX, ...rules.flatMap((rule) => rule.syntax ?? []), ...extensions],
    mdastExtensions: [...GFM_TREE, ...rules.flatMap((rule) => rule.tree ?? []), ...mdastExtensions],
  });
}
