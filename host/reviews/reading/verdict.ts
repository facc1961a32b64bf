import { isWord, splitWords } from '../../contract/words.js';
import type { Line } from '../../reading/line.js';
import { reviewRequest } from '../request-text.js';
import { asks, saysNothing } from './phrases.js';
import type { Outline, Section } from './sections.js';

/** `unclear` is for the person to decide. */
export type Verdict = 'review' | 'unclear' | 'no-review' | 'too-short';

/** Fewer words than this, with no structure, say nothing about a session. */
const MIN_PROSE_WORDS = 4;
/** A longer text can hold the words of a review by chance. */
const MAX_PROSE_REVIEW_LENGTH = 1000;
const OPENING_LENGTH = 300;

const REQUESTS = (['en', 'zh'] as const).map((language) => reviewRequest(language, true).text).join('\n');
const REFUSAL =
  /^(?:\w+, )?(?:I['’]m |I am )?(?:sorry|apolog|unfortunately|afraid|as an AI)|\bI(?: can(?:not|['’]t)| won['’]t| will not| must decline|(?:['’]m| am) (?:unable|not able))|\bI (?:do not|don['’]t) (?:have|see)|\b(?:nothing|no \w+(?: \w+)?) to (?:review|summari[sz]e)|\b(?:outside|beyond) what I can|no longer available to me|\bplease (?:paste|provide|share|clarify|specify)|^很?(?:抱歉|对不起|遗憾)|我(?:无法|不能|没法|看不到)|无法(?:进行|完成|生成|提供)?(?:这次|本次)?复盘|没有可[以供]?复盘/i;
const FAILURE =
  /^\W{0,3}(?:\w{0,20} ?error\b|exception\b|traceback|HTTP \d{3}|[45]\d\d\b|request (?:failed|timed out)|rate limit|an error|something went wrong|错误|出错|请求(?:失败|超时)|服务器?繁忙|系统繁忙)|try again later|\b(?:error|status) code|temporarily unavailable|请稍后[再重]试|错误码|暂时不可用/i;
const TOOL_CALL = /^(?:<[|｜]?\W?(?:tool|function|invoke|DSML)|\{\s*"(?:name|tool|error))/i;
const PROMISE = /\b(?:I will|I['’]ll|let me|I['’]m going to)\b|我(?:这就|马上|现在|将|来|先)|让我|请稍[等候]/i;
const GOES_AHEAD = /\bhere(?: is|['’]s| are)\b|\bbelow\b|以下是|如下/i;
const PLACEHOLDER =
  /^[<[].*[>\]]$|^[(（]?(?:TBD|TODO|to be (?:filled in|added|written)|待(?:补充|填写|定)|略)[)）.。]?$/i;
const OF_A_REVIEW = /decision|decided|lessons|went well|worked|[决決][定策]|[经經][验驗]/i;
const OF_REMEMBERING = /worth (?:remembering|keeping)|to remember|long-term memor|记住|长期记忆/i;
const OF_THE_SESSION = /\bthis (?:session|conversation)|\bwe \w+ed\b|the user asked|decided|[本这]次|决定/i;

const wordsOf = (lines: Line[]): string =>
  lines.flatMap(({ kind, text }) => (kind === 'code' ? [] : [text])).join('\n');

/** Whether it says something of its own, and not "None" or what the request said. */
function isFilled({ lines }: Section): boolean {
  const isCopied = (text: string): boolean => text.length > 12 && REQUESTS.includes(text);
  return lines.some(
    ({ text }) => /\p{L}/u.test(text) && !saysNothing(text) && !isCopied(text) && !PLACEHOLDER.test(text),
  );
}

function verdictOfProse(lines: Line[]): Verdict {
  const words = wordsOf(lines);
  const opening = words.slice(0, OPENING_LENGTH);
  const codeLength = lines.reduce((sum, { kind, text }) => sum + (kind === 'code' ? text.length : 0), 0);
  const lastSentence = lines.findLast(({ kind }) => kind === 'text')?.text ?? '';
  const isBrief = words.length <= MAX_PROSE_REVIEW_LENGTH && lines.every(({ kind }) => kind !== 'heading');
  const isOfAReview = isBrief && OF_REMEMBERING.test(words) && OF_THE_SESSION.test(words);
  const isOtherwise =
    REFUSAL.test(opening) ||
    FAILURE.test(opening) ||
    TOOL_CALL.test(opening) ||
    asks(lastSentence) ||
    codeLength > words.length * 2 ||
    (words.length < OPENING_LENGTH && PROMISE.test(words));
  if (isOfAReview) return isOtherwise ? 'unclear' : 'review';
  if (isOtherwise) return 'no-review';
  return splitWords(opening).filter(isWord).length < MIN_PROSE_WORDS ? 'too-short' : 'unclear';
}

/** Whether a reply is the review that was asked for, by its structure and its words. */
export function verdictOf(lines: Line[], { preamble, sections, otherHeadings }: Outline): Verdict {
  const names = new Set(sections.map(({ name }) => name));
  const filled = sections.filter(isFilled);
  if (names.size < 2) return filled.length > 0 ? 'unclear' : verdictOfProse(lines);
  if (filled.length === 0) return 'no-review';

  const before = wordsOf(preamble).slice(0, OPENING_LENGTH);
  const holdsBack = (REFUSAL.test(before) || preamble.some(({ text }) => asks(text))) && !GOES_AHEAD.test(before);
  const isUnderHeadings = sections.every(({ head }) => head.kind === 'heading');
  const only = filled.length === 1 ? wordsOf(filled[0]?.lines ?? []) : '';
  if ((holdsBack && !isUnderHeadings) || REFUSAL.test(only.slice(0, OPENING_LENGTH)) || asks(only)) return 'unclear';

  const request = REQUESTS.toLowerCase();
  if (sections.filter(({ title }) => request.includes(`## ${title.toLowerCase()}\n`)).length >= 2) return 'review';
  const looksBack = names.has('memories') || (names.size > 2 && sections.some(({ title }) => OF_A_REVIEW.test(title)));
  return looksBack && otherHeadings < names.size ? 'review' : 'unclear';
}
