import { answerIn } from '../../contract/reading/answer.js';

const INVISIBLE = /(?![\n\t])[\p{Cc}\u200B\u202A-\u202E\u2066-\u2069\uFEFF]/gu;
const LEARN_LINE = /^[^\p{L}\n]{0,16}learn[\s*_`"'”’」】\]]{0,8}[:：=]/imu;
/** After a preamble that ends in a sentence, a colon, a bracket or "is". */
const LEARN_IN_LINE = /(?<=[.:!\]。：！，] ?|(?:\bis|\bwith|[是为]) ?)(?=[*`"]{0,2}learn[*]{0,2} ?[:：])/i;
const LATER_KEY =
  /(?:\s?(?:<br ?\/?>|\\n|[|;；(])\s?| |(?<=[。！？]))(?=\*{0,2}(?:tag\*{0,2}[:：][\s*"]{0,4}(?:heads|you should)|(?:evidence|explain)\*{0,2}[:：]))/gi;
const BOLD_KEY = /<(b|strong)>([a-z]{3,11}[:：]?)<\/\1>/gi;
const FINAL_ANSWER = /^[^\p{L}\n]{0,8}(?:final answer|最终(?:回答|答案))[* ]{0,3}(?:[:：][* ]{0,3}|$)/gimu;

const hasNote = (text: string): boolean => LEARN_LINE.test(text);

/** A reply without reasoning, invisible characters or a wrapping fence. */
export function clean(reply: string): string {
  const visible = reply.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(INVISIBLE, '');
  return answerIn(visible, (inside, outside) => hasNote(inside) && !hasNote(outside));
}

/** The part of a clean reply that answers a check, with each key at the start of a line. */
export function withKeysOnLines(text: string): string {
  const answer = (text.split(FINAL_ANSWER).at(-1) ?? '')
    .replace(BOLD_KEY, '**$2**')
    .replace(/^learn (?=none\W*$)/i, 'learn: ');
  const led = hasNote(answer) ? answer : answer.replace(LEARN_IN_LINE, '\n');
  return led
    .split('\n')
    .map((line) => (hasNote(line) && !/^\s*[|{[]/.test(line) ? line.replace(LATER_KEY, '\n') : line))
    .join('\n');
}
