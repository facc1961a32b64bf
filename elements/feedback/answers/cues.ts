/* What the wording of a model's sentence says about its job, in English and Chinese. */

import type { FeedbackComment } from '../../../host/contract/feedback/comments.js';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const I_HAVE = String.raw`(?:i(?:['’]ve| have|['’]ll| will)? (?:also |just |now )?)`;
const EDITS =
  'edit|add|updat|revis|creat|renam|reorder|tid|fix|mov|remov|delet|dropp|chang|replac|tighten|shorten|expand|clarif|reword|rework|adjust|switch';
const EDIT = anyOf(
  String.raw`^${I_HAVE}(?:${EDITS})(?:e|y|e?d|ied)?\b`,
  String.raw`^(?:${EDITS})(?:e?d|ied)\b|^${I_HAVE}?rewr(?:ote|itten)\b`,
  '^我?已?经?(?:把.{1,20}?)?(?:编辑|添加|新增|增加|补充|更新|修改|重写|创建|整理|调整|删[除掉]|改[到成为])',
);
const CHORE = anyOf(
  String.raw`^${I_HAVE}?(?:re-?)?(?:read|ran|run|open|check|sav|wr[io]t|test|deploy|install|build|back|verif)(?:e|y|e?d|ied|ten)?\b`,
  String.raw`^(?:${EDITS})[ey]?\b`,
  '^我?已?经?(?:阅读|读取|运行|打开|检查|保存|测试|部署(?!已)|安装|备份)',
);
const OPENS_ANSWER = anyOf(
  String.raw`^(?:because|since|yes|no|done|agreed|ok(?:ay)?|sure|right|good (?:point|question|catch)|you['’]re right|it(?:['’]s| is)|that(?:['’]s| is)|applied)\b`,
  '^(?:因为|由于|是的|不是|不会|不用|不需要|可以|会的|对[，,。的]|好的|同意|没错|已(?:采纳|按|改|删))',
);
const GIVES_REASON = /\bbecause\b|\bthe reason\b|因为|原因是/i;
const ABOUT_FEEDBACK =
  /\b(?:comments?|questions?|answers?|feedback|repl(?:y|ies)|responses?|(?:your|each|both) (?:points?|notes?)|addressed|in order)\b|批注|评论|意见|问题|回答|答复|回复|反馈|逐条|依次/i;
const ABOUT_WORK = /\b(?:changes?|steps?|plan)\b|改动|步骤|计划/i;
const ASKS_BACK =
  /\b(?:questions?|answers?) (?:for|from) you\b|\b(?:open|my|remaining) questions\b|\bI have\b.{0,20}\bquestions\b|待确认|需要你|请你?(?:确认|回答)/i;
const THE_QUESTION = /\byour question\b|\byou asked (?:why|whether|if|how|wh)|[你您]的(?:问题|疑问|提问)/i;
const ASIDE =
  /^(?:also|i(?:['’]ve| have)? also|separately|in addition|additionally|besides|unrelated|by the way)\b|^(?:另外|此外|顺便|我还)/i;
const SENTENCE_END = /(?<=[.!?]) |(?<=[。！？])(?!$)/;

/** Openings of sentences that any message beside a plan may hold. */
const ROUTINE = anyOf(
  String.raw`^(?:thanks?|thank you|got it|understood|noted|let(?: me|['’]s) (?!explain|answer|clarify)|one moment|please (?:review|take|have|check)|now i|i['’]ll (?:now )?(?:check|look|read|update|revise|ask)|(?:check|look|read|updat|revis|ask)ing)\b`,
  String.raw`^(?:ok(?:ay)?|sure|done|updated|revised|good question|here you (?:go|are)|(?:round|version|take) \w+)\W*$`,
  String.raw`^(?:here(?:['’]s| is| it| are)|below is)\b.*\b(?:plan|version|revision|draft|again|round)\b`,
  String.raw`^${I_HAVE}?(?:updated|revised|rewrote|rewritten|left|kept) (?:the|my) (?:plan|file|draft)\b.{0,40}$`,
  '^(?:谢谢|感谢|收到|明白|让我|我先|我来|稍等|请(?:再次?|重新)?(?:审阅|查看|过目|确认))',
  '^(?:好的|已完成|已更新|已修改)[。！]?$',
  '^(?:好的，)?(?:以下|下面|这)是.{0,12}(?:计划|方案|版)',
);

/** A sentence about the review that has no other words than these says nothing about a comment. */
const THE_REVIEW =
  /\b(?:plan|version|revision|draft|review|round|again|rest|(?:un)?change[sd]?|feedback|comments|notes)\b|计划|方案|版本?|审阅|改动|其余|其他|意见|反馈|批注/gi;
const ABOUT_IT =
  /\b(?:a|the|this|my|your|all|any|anything|no|nothing|else|other|not|i|ve|ll|s|m|it|is|are|was|were|has|have|been|as|at|of|on|in|to|for|and|with|per|here|below|now|new|next|same|second|ready|attached|stays|remains|needed|made|sorry|ask|based|updated|revised|addressed|applied|incorporated|worked|(?:re)?submitt(?:ed|ing))\b|好的|根据|按照?|重新|再次?|提交|更新|修[改订]|调整|保持|不变|没有?|部分|内容|一下|[我你您的了已经都未请看新]/gi;

function isRoutine(sentence: string): boolean {
  const rest = sentence.replace(THE_REVIEW, '');
  return ROUTINE.test(sentence) || (rest !== sentence && !/\p{L}/u.test(rest.replace(ABOUT_IT, '')));
}

/** People ask in plain comments too. */
export function asksSomething({ kind, text }: FeedbackComment): boolean {
  return kind === 'question' || (kind === 'comment' && /\?(?!\w)|？/.test(text));
}

/** As in "Moved the deploy". */
export const reportsEdit = (words: string): boolean => EDIT.test(words);
/** As in "Ran the tests", or a step of a plan. */
export const readsAsChore = (words: string): boolean => CHORE.test(words);
export const opensAsAnswer = (words: string): boolean => OPENS_ANSWER.test(words);
export const givesReason = (words: string): boolean => GIVES_REASON.test(words);
export const speaksOfQuestions = (words: string): boolean => /question|问题|提问/i.test(words);
export const isAside = (words: string): boolean => ASIDE.test(words);
export const namesTheQuestion = (words: string): boolean => THE_QUESTION.test(words);

/** Whether words say nothing that could be an answer, or say that they are about something else. */
export function isBesideThePoint(words: string): boolean {
  return isAside(words) || words.split(SENTENCE_END).every(isRoutine);
}

/** What the words before a list say its items are. `isTitle` if they are its heading, or end in a colon. */
export function topicOf(introduction: string, isTitle: boolean): 'answers' | 'other' | undefined {
  const last = introduction.split(SENTENCE_END).at(-1) ?? '';
  if (ASKS_BACK.test(last)) return 'other';
  if (ABOUT_FEEDBACK.test(last)) return ABOUT_WORK.test(last) ? undefined : 'answers';
  return isTitle && (ABOUT_WORK.test(last) || !isRoutine(last)) ? 'other' : undefined;
}
