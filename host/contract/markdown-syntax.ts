import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmStrikethroughCjkFriendly } from 'micromark-extension-cjk-friendly-gfm-strikethrough';
import { gfm } from 'micromark-extension-gfm';
import type { Extension } from 'micromark-util-types';

/** The kit's Markdown dialect: GFM, with emphasis that works beside Chinese punctuation. */
export function markdownSyntax(): Extension[] {
  // One tilde stays literal: plans write "~5 min" and "~/.config" far more often than strikethrough.
  const strikethrough = { singleTilde: false };
  return [gfm(strikethrough), cjkFriendlyExtension(), gfmStrikethroughCjkFriendly(strikethrough)];
}
