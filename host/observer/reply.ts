import type { Note } from '../contract/observer/index.js';
import { wholeCharacterCut } from '../contract/text.js';
import { isWord, splitWords } from '../contract/words.js';
import { maskSecrets } from './secrets.js';

export type Finding = Pick<Note, 'line' | 'tag' | 'explanation' | 'evidence'>;
type Key = 'learn' | 'tag' | 'evidence' | 'explain';

export const MAX_LINE = 240;
export const MAX_EVIDENCE = 300;
const MAX_EXPLANATION = 6000;
/** In UTF-8 bytes, so three Chinese characters. Anything shorter occurs by chance. */
const MIN_EVIDENCE_BYTES = 8;

/** A key behind any bullet, number, quote or emphasis. */
const FIELD = /^([\s>#*_`"'“‘「•·+\d.)、-]{0,16})(learn|tag|evidence|explain)([\s*_`"'”’」]{0,8})[:：](.*)$/i;
const TAG = /heads[\s-]?up|should know|注意|提醒|应该知道/i;
const FINISHED = /[.!?。！？…]["'”’」)）]?$/;
const FENCE = /^\s*(?:```|~~~)/;
const WRAPPERS: [open: string, close?: string][] = [
  ['**'],
  ['__'],
  ['*'],
  ['`'],
  ['"'],
  ["'"],
  ['“', '”'],
  ['‘', '’'],
  ['「', '」'],
  ['『', '』'],
];

const NONE = /^(?:none|nothing|null|n\/a|无|没有|暂无)[\s*_`"'”」]*(?:$|[.。!！,，;；:：(（—–]|- )/i;
const FILLER = new RegExp(
  `^(?:${[
    '(?:(?:all|task|check|review|work) (?:is )?)?(?:done|completed?|finished)',
    '(?:(?:all|everything|it|this) )?(?:is |looks |seems )?(?:good|fine|ok(?:ay)?|clear|on track)(?: so far| to me)?',
    'nothing (?:new|else|more|further|notable|important|noteworthy|of note|(?:\\w+ )?(?:to|worth) \\w+)(?: here| yet| so far| at this time)?',
    'none (?:needed|found|required|yet|here|so far|for now|(?:at )?this (?:time|point)|to \\w+)',
    'no (?:new |further )?(?:findings?|notes?|issues?|concerns?|problems?|comments?|updates?)(?: found| needed| here| so far| to \\w+)?',
    '(?:please )?(?:continue|carry on|keep going)|thank you|got it|<[^>]*>',
    '(?:任务|检查)?已?经?完成了?|好的|收到|继续|一切(?:正常|顺利)',
    '(?:目前|暂时)?(?:没有|暂无|无)(?:发现)?(?:什么|任何|新的?|其他)?(?:需要|值得)?(?:提醒|注意|补充|问题)?的?(?:内容|事项|地方)?|无需(?:提醒|补充)',
  ].join('|')})[.。!！…]*$`,
  'i',
);

/** Without leading reasoning, invisible characters, or a code fence around the whole. */
function clean(reply: string): string {
  return reply
    .replace(/^(?:\s*<think>[^]*?(?:<\/think>|$))+/i, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/gu, '')
    .trim()
    .replace(/^```(?:text|markdown|md|yaml)?\n([^]*)\n```$/, '$1');
}

/** Takes off quotes and emphasis that enclose all of the text. */
function unwrap(text: string): string {
  const trimmed = text.trim();
  for (const [open, close = open] of WRAPPERS) {
    const inner = trimmed.slice(open.length, -close.length);
    if (trimmed.startsWith(open) && trimmed.endsWith(close) && inner && !inner.includes(close)) return unwrap(inner);
  }
  return trimmed;
}

/** A mark opened before the key closes after the key, after the colon or at the end of the line. */
function valueOf([, before = '', , after = '', rest = '']: RegExpExecArray): string {
  const opened = /(?:\*\*|__|[*_`"'“‘「])$/.exec(before)?.[0];
  const value = rest.trim();
  if (!opened || after.trim()) return value;
  const close = { '“': '”', '‘': '’', '「': '」' }[opened] ?? opened;
  if (rest.startsWith(close)) return rest.slice(close.length).trim();
  return value.endsWith(close) ? value.slice(0, -close.length) : value;
}

const isEmpty = (line: string): boolean => NONE.test(line) || FILLER.test(line);

/** Whether a line is the rest of a sentence that was wrapped. */
function goesOn(sentence: string, line: string): boolean {
  return !FINISHED.test(unwrap(sentence)) && !isEmpty(unwrap(sentence)) && /^\s*[\p{Ll}\p{Lo}\d`(]/u.test(line);
}

function fieldsOf(reply: string): Partial<Record<Key, string>> {
  const fields: Partial<Record<Key, string>> = {};
  let last: Key | undefined;
  let isInCode = false;
  for (const line of clean(reply).split('\n')) {
    const match = isInCode ? null : FIELD.exec(line);
    const key = match?.[2]?.toLowerCase() as Key | undefined;
    // Only the first note counts.
    if (key === 'learn' && fields.learn !== undefined) break;
    const isExplanationsOwn = key === 'tag' && last === 'explain' && !TAG.test(match?.[4] ?? '');
    if (match && key && fields[key] === undefined && !isExplanationsOwn) {
      fields[key] = valueOf(match);
      // The other fields take one line, so an explanation goes on after them.
      if (last !== 'explain' || !fields[key]) last = key;
    } else if (last === 'explain') {
      if (FENCE.test(line)) isInCode = !isInCode;
      fields.explain = `${fields.explain ?? ''}\n${line}`;
    } else if (last && !fields[last]) {
      fields[last] = line.trim();
    } else if (last === 'learn' && !match && goesOn(fields.learn ?? '', line)) {
      fields.learn = `${fields.learn ?? ''}${/^\s*\p{Script=Han}/u.test(line) ? '' : ' '}${line.trim()}`;
    } else {
      last = undefined;
    }
  }
  return fields;
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The model may have copied the transcript's escapes and quote marks along with the words. */
function patternOf(quote: string): RegExp {
  const source = quote
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replaceAll('&lt;', '(?:&lt;|<)')
    .replace(/(?: >)+(?= )/g, (marks) => `(?: >){0,${marks.length / 2}}`);
  return new RegExp(source);
}

/** The quoted words as they were said. */
function foundIn(texts: Iterable<string>, quote: string): string | undefined {
  const isTelling = (words: string): boolean => Buffer.byteLength(words) >= MIN_EVIDENCE_BYTES;
  if (!isTelling(quote) || quote.length > MAX_EVIDENCE) return undefined;
  const pattern = patternOf(quote);
  for (const text of texts) {
    const found = pattern.exec(squeeze(text))?.[0];
    if (found !== undefined && isTelling(found)) return found;
  }
  return undefined;
}

function toSentence(line: string): string {
  if (FINISHED.test(line)) return line;
  return `${line}${/\p{Script=Han}/u.test(line) ? '。' : '.'}`;
}

function toExplanation(markdown: string): string | undefined {
  // Masked first, or a cut could leave half a key that no longer looks like one.
  const masked = maskSecrets(markdown.trim());
  if (masked.length > MAX_EXPLANATION) return `${masked.slice(0, wholeCharacterCut(masked, MAX_EXPLANATION))}…`;
  return masked === '' || isEmpty(masked) ? undefined : masked;
}

/** The note in a reply, fit to store. Undefined for `learn: none`, filler and anything malformed. */
export function parseFinding(reply: string, conversation: Iterable<string>): Finding | undefined {
  const { learn = '', tag = '', evidence = '', explain = '' } = fieldsOf(reply);
  const line = squeeze(unwrap(learn));
  const bare = line.replace(/^[*_`"'“‘「]+/, '');
  if (Array.from(line).length > MAX_LINE || isEmpty(bare)) return undefined;
  if (splitWords(line).filter(isWord).length < 2) return undefined;
  const quote = foundIn(conversation, squeeze(unwrap(evidence.replace(/^> /, ''))));
  return {
    line: toSentence(maskSecrets(line)),
    tag: /heads[\s-]?up|注意|提醒/i.test(tag) ? 'heads-up' : 'know',
    explanation: toExplanation(explain),
    evidence: quote && maskSecrets(quote),
  };
}

/** The Markdown in a reply to a request for an explanation. The model may use the format of a check. */
export function parseExplanation(reply: string): string | undefined {
  const text = clean(reply);
  return toExplanation(FIELD.test(text.split('\n', 1).join()) ? (fieldsOf(text).explain ?? '') : text);
}
