import type { Note } from '../contract/observer/index.js';
import { isWord, splitWords } from '../contract/words.js';
import { MARKS, unwrap } from '../reading/decoration.js';
import { MAX_LINE } from './limits.js';
import { draftsIn, FINISHED } from './reading/fields.js';
import { HEADS_UP, type Fields } from './reading/keys.js';
import { clean, withKeysOnLines } from './reading/layout.js';
import { deniesOutright, saysNothing } from './reading/nothing.js';
import { foundIn, squeeze } from './reading/quotes.js';
import { structuredFields } from './reading/structured.js';

export type Finding = Pick<Note, 'line' | 'tag' | 'explanation' | 'evidence'>;

/** What a reply to a check says. `words` are those of one that is neither a note nor a way of saying "none". */
export type Reading = { kind: 'note'; finding: Finding } | { kind: 'none' } | { kind: 'unreadable'; words: string };

/** The prompt shows each value in angle brackets, which some models keep. */
const WRAPPINGS = [...MARKS, ['<', '>'] as const];
const PLACEHOLDER = /^one plain sentence\b/i;
const LEADING_TAG =
  /^(?:[[(【（](?:heads[ -]?up|you should know)[\])】）][:：]?|(?:heads[ -]?up|you should know)(?:[:：]| [-–—])) ?/i;
/** A rule, and an offer of more help under it. */
const SIGN_OFF = /(?:\n{1,3}-{3,})?(?:\n{1,3}(?:hope this helps|let me know|希望[这对])[^\n]*)?$/i;

const hasWords = (text = ''): boolean => /[\p{L}\d]/u.test(text) && !saysNothing(text);

function toSentence(line: string): string {
  if (FINISHED.test(line)) return line;
  return `${line}${/\p{Script=Han}/u.test(line) ? '。' : '.'}`;
}

function toExplanation(markdown = ''): string | undefined {
  const text = unwrap(markdown.trim().replace(SIGN_OFF, ''), [['"']]);
  const isFiller = !/[\p{L}\d]/u.test(text) || (text.length < 40 && saysNothing(text));
  return isFiller ? undefined : text;
}

/** As many whole sentences as a note holds, and the rest. */
function withinLimit(line: string): [fitting: string, rest: string] {
  const characters = Array.from(line);
  if (characters.length <= MAX_LINE) return [line, ''];
  const fitting = /^.*(?:[.!?](?= \p{Lu})|[。！？])/u.exec(characters.slice(0, MAX_LINE).join(''))?.[0] ?? '';
  return [fitting, line.slice(fitting.length).trim()];
}

function quoteIn(conversation: string[], evidence: string): string | undefined {
  const written = squeeze(evidence.replace(/^> /, ''));
  return foundIn(conversation, unwrap(written)) ?? foundIn(conversation, unwrap(written, WRAPPINGS));
}

function readFields({ learn = '', tag, evidence = '', explain }: Fields, conversation: string[]): Reading | undefined {
  const tagged = squeeze(unwrap(learn.replace(/^learn[:：]/i, ''), WRAPPINGS));
  const written = tagged.replace(LEADING_TAG, '');
  const isBacked = hasWords(evidence) || hasWords(explain);
  if (!/[\p{L}\d]/u.test(written)) return isBacked ? undefined : { kind: 'none' };
  const isHeadsUp = HEADS_UP.test(tag ?? LEADING_TAG.exec(tagged)?.[0] ?? '');
  // A warning that is explained is a note, though its words be as general as "No review is required".
  const isWarning = isHeadsUp && isBacked && !deniesOutright(written);
  if (!isWarning && saysNothing(written, isBacked)) return { kind: 'none' };
  const [line, rest] = withinLimit(written);
  const isCutOff = /^["“][^"”]*$/.test(line);
  if (isCutOff || PLACEHOLDER.test(line) || splitWords(line).filter(isWord).length < 2) return undefined;
  const finding: Finding = {
    line: toSentence(line),
    tag: isHeadsUp ? 'heads-up' : 'know',
    explanation: toExplanation(`${rest}\n\n${explain ?? ''}`),
    evidence: quoteIn(conversation, evidence),
  };
  return { kind: 'note', finding };
}

function fieldsIn(answer: string): Fields[] {
  const drafts = draftsIn(withKeysOnLines(answer));
  // A note may quote JSON or XML, which is the reply only if it opens before the first key.
  const opensFirst = /[{<]/.test(answer.slice(0, Math.max(0, answer.search(/learn/i))));
  const structured = drafts.length > 0 && !opensFirst ? undefined : structuredFields(answer);
  return structured ? [structured] : drafts;
}

/** Reads a reply to a check. Nothing in the result is masked yet. */
export function readCheck(reply: string, conversation: string[]): Reading {
  const answer = clean(reply);
  const drafts = fieldsIn(answer);
  const readings = drafts.flatMap((fields) => readFields(fields, conversation) ?? []);
  // A model that writes both a note and "none" has changed its mind.
  const last = readings.at(-1);
  if (last) return readings.find(({ kind }) => kind === last.kind) ?? last;
  return drafts.length === 0 && saysNothing(answer) ? { kind: 'none' } : { kind: 'unreadable', words: squeeze(answer) };
}

/** The Markdown in a reply to a request for an explanation, not masked yet. The model may use the format of a check. */
export function readExplanation(reply: string): string | undefined {
  const answer = clean(reply);
  const key = /^[^\p{L}\n]{0,16}(learn|explain|explanation)[*_"]{0,2}[:：][*_]{0,2}/iu.exec(answer);
  if (key && key[1]?.toLowerCase() !== 'learn' && !answer.startsWith('{'))
    return toExplanation(answer.slice(key[0].length));
  const fields = key || answer.startsWith('{') ? fieldsIn(answer)[0] : undefined;
  return toExplanation(fields ? fields.explain : answer);
}
