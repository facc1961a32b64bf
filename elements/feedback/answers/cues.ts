/* What the wording of a model's sentence says about its job, in English and Chinese. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const VERB_OF_WORK = anyOf(
  String.raw`^(?:i(?:['’]ve| have|['’]ll| will)? )?(?:re-?)?(?:read|ran|run|open|edit|add|updat|revis|rewr[io]t|check|sav|creat|wr[io]t|renam|reorder|tid|fix|test|deploy|install|build|back|verif)(?:e|y|e?d|ied|ten)?\b`,
  '^我?已?经?(?:阅读|读取|运行|打开|编辑|添加|新增|增加|补充|更新|修改|重写|检查|保存|创建|整理|测试|部署|安装|备份)',
);
const OPENS_ANSWER = anyOf(
  String.raw`^(?:because|since|yes|no|done|agreed|ok(?:ay)?|sure|right|good (?:point|question|catch)|you['’]re right|it(?:['’]s| is)|that(?:['’]s| is)|applied)\b`,
  '^(?:因为|由于|是的|不是|不会|不用|不需要|可以|会的|对[，,。的]|好的|同意|没错|已(?:采纳|按|改|删))',
);
const GIVES_REASON = /\bbecause\b|\bthe reason\b|因为|原因是/i;
const ABOUT_FEEDBACK =
  /\b(?:comments?|questions?|answers?|feedback|repl(?:y|ies)|responses?)\b|批注|评论|意见|问题|回答|答复|回复|反馈/i;
const ABOUT_WORK =
  /\b(?:steps?|changes?|changed|plan|next|todo|options?|reasons?|risks?|summary|did|open)\b|步骤|改动|变更|修改|计划|方案|接下来|原因|风险|待确认/i;
const ASKS_BACK =
  /\b(?:questions?|answers?) (?:for|from) you\b|\b(?:open|my|remaining) questions\b|\bI have\b.{0,20}\bquestions\b|待确认|需要你|请你?(?:确认|回答)/i;
const THE_QUESTION = /\byour question\b|\byou asked (?:why|whether|if|how|wh)|[你您]的(?:问题|疑问|提问)/i;
const ASIDE =
  /^(?:also|i(?:['’]ve| have)? also|separately|in addition|additionally|besides|unrelated|by the way)\b|^(?:另外|此外|顺便|我还)/i;

/** Sentences that any message beside a plan may hold. */
const ROUTINE = anyOf(
  String.raw`^(?:thanks?|thank you|got it|understood|noted|let me|let['’]s|one moment|please (?:review|take|have|check)|now i|i['’]ll (?:now )?(?:check|look|read|update|revise|ask)|(?:check|look|read|updat|revis|ask)ing)\b`,
  String.raw`^(?:ok(?:ay)?|sure|done|updated|revised|good question|here you (?:go|are)|(?:round|version|take) \w+)\W*$`,
  String.raw`^(?:here(?:['’]s| is| it| are)|below is)\b.*\b(?:plan|version|revision|draft|again|round)\b`,
  String.raw`^(?:i(?:['’]ve| have)? )?(?:updated|revised|rewrote|rewritten|left|kept) (?:the|my) (?:plan|file|draft)\b.{0,40}$`,
  String.raw`^(?:the )?(?:(?:updated|revised|new|next|same|second) )?(?:plan|version|draft|rest)\b(?: (?:is|has been|stays|remains))? ?(?:updated|revised|ready|unchanged|the same|below|attached|again|\d|\W*$)`,
  String.raw`^(?:i(?:['’]ve| have)? )?(?:addressed|applied|incorporated|worked in) (?:all (?:of )?)?(?:your|the) (?:feedback|comments|notes)\b.{0,30}$`,
  '^(?:谢谢|感谢|收到|明白|让我|我先|我来|稍等|请(?:再次?|重新)?(?:审阅|查看|过目|确认))',
  '^(?:好的|已完成|已更新|已修改)[。！]?$',
  '^(?:好的，)?(?:以下|下面|这)是.{0,12}(?:计划|方案|版)',
  '^(?:好的，)?我?(?:已经?.{0,10}(?:更新|修改|修订|调整)了?(?:计划|方案)|(?:计划|方案|其余.{0,4})(?:已经?(?:更新|修改|修订)|保持不变|不变|没有?改动|未改动))',
);

export const reportsWork = (words: string): boolean => VERB_OF_WORK.test(words);
export const opensAsAnswer = (words: string): boolean => OPENS_ANSWER.test(words);
export const givesReason = (words: string): boolean => GIVES_REASON.test(words);
export const speaksOfQuestions = (words: string): boolean => /question|问题|提问/i.test(words);
export const isAside = (words: string): boolean => ASIDE.test(words);
export const namesTheQuestion = (words: string): boolean => THE_QUESTION.test(words);

/** Whether words say nothing that could be an answer, or say that they are about something else. */
export function isBesideThePoint(words: string): boolean {
  return isAside(words) || words.split(/(?<=[.!?]) |(?<=[。！？])(?!$)/).every((sentence) => ROUTINE.test(sentence));
}

/** What the words that introduce a list say its items are. */
export function topicOf(introduction: string): 'answers' | 'other' | undefined {
  const last = introduction.split(/(?<=[.!?]) |(?<=[。！？])(?!$)/).at(-1) ?? '';
  if (ASKS_BACK.test(last)) return 'other';
  if (ABOUT_FEEDBACK.test(last))
    return /\b(?:changes?|steps?|plan)\b|改动|步骤|计划/i.test(last) ? undefined : 'answers';
  return ABOUT_WORK.test(last) ? 'other' : undefined;
}
