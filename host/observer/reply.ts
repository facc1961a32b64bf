import type { Note } from '../contract/observer/index.js';
import { wholeCharacterCut } from '../contract/text.js';
import { isWord, splitWords } from '../contract/words.js';
import { unwrap } from '../reading/decoration.js';
import { clean, fieldsOf, startsWithField } from './fields.js';
import { FINISHED, isEmpty } from './filler.js';
import { MAX_EVIDENCE, MAX_LINE } from './limits.js';
import { maskSecrets } from './secrets.js';

export type Finding = Pick<Note, 'line' | 'tag' | 'explanation' | 'evidence'>;

const MAX_EXPLANATION = 6000;
/** In UTF-8 bytes, so three Chinese characters. Anything shorter occurs by chance. */
const MIN_EVIDENCE_BYTES = 8;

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
  const { learn = '', tag = '', evidence = '', explain = '' } = fieldsOf(clean(reply));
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
  return toExplanation(startsWithField(text) ? (fieldsOf(text).explain ?? '') : text);
}
