import { unwrap } from '../../reading/decoration.js';

export const KEYS = ['learn', 'tag', 'evidence', 'explain'] as const;
export type Key = (typeof KEYS)[number];
export type Fields = Partial<Record<Key, string>>;

/** Models translate the keys, and put the tag or a word of their own in place of `learn`. */
const OTHER_NAMES: Record<Key, RegExp> = {
  learn:
    /^(?:learning|note|finding|insight|observation|heads[ _-]?up|you should know|学习|了解|要点|提醒|发现|请留意|你应该知道)$/,
  tag: /^(?:label|category|标签|类型|类别)$/,
  evidence: /^(?:quote|证据|依据|原文)$/,
  explain: /^(?:explanation|details?|解释|说明)$/,
};

export const TAG = /heads[\s_-]?up|should know|注意|留意|提醒|应该知道/i;
export const HEADS_UP = /heads[\s_-]?up|注意|留意|提醒/i;

export interface Label {
  key: Key;
  /** Whether it is the word that was asked for. Any other may be a word of a preamble or an explanation. */
  isExact: boolean;
}

/** The key that a label names, behind any marks and before any gloss in brackets. */
export function labelOf(written: string): Label | undefined {
  if (written.length > 60) return undefined;
  const name = unwrap(written.replace(/[(（][^()（）]*[)）]/, ''))
    .replace(/^\P{L}+|\P{L}+$/gu, '')
    .toLowerCase();
  const key = KEYS.find((each) => each === name || OTHER_NAMES[each].test(name));
  return key && { key, isExact: key === name };
}
