// What models say around their candidates, in English and Chinese. Each test is given one line without emphasis.

const anyOf = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'iu');

/** A remark is short. The bound also keeps every pattern here linear. */
const opening = (text: string): string => text.slice(0, 400);

const ASIDES = /[(（][^()（）]{0,200}[)）]/g;
const LABEL_END = /[:：,，)）\]】]| [-–—] /;
const FINISHED = /[.。!！?？;；]["”'’)）]?$/;

export const withoutAsides = (text: string): string => text.replace(ASIDES, '').trim();
export const isFinished = (text: string): boolean => FINISHED.test(text.slice(-2));
export const introduces = (text: string): boolean => /[:：]$/.test(text);
export const asks = (text: string): boolean => /[?？]["”'’)）]?$/.test(text.slice(-2));

const KEEP = String.raw`(?:remember|keep|kept|sav|stor|record|retain|persist|carr|includ|list|propos|offer|select|add|not(?:ed|ing))\w*`;
const LEFT_OUT = [
  String.raw`(?:left|leaving|leave|kept|filtered|ruled)(?: \w+){0,2} (?:out|off)|omit\w*|exclu(?!sive)\w+|skip\w*|dropp\w+|discard\w*|reject\w*|ignored|withheld`,
  String.raw`(?:not|n['’]t|never)(?: (?:to|be|being|worth|for|going))* (?:${KEEP}|candidates?|memor\w+)`,
  String.raw`(?:未|不|没有?|无需|不必|不要|不[应宜该]|不值得|不建议|不适合|不需要)(?:予以?|被|长期)?(?:列入|列出|纳入|收录|记录|记住|记忆|保存|保留|写入|入选|采纳|包含|作为|记)|排除|省略|略去|剔除|舍弃|忽略|跳过`,
].join('|');
const SPEAKS_OF_LEAVING_OUT = anyOf(LEFT_OUT);
const HEDGE = String.raw`(?:(?:deliberately|intentionally|purposely|also|explicitly|considered but|items?|things|what was|do|should|was|were|to be) |已经?|有意|刻意|故意|特意|以下|内容){0,3}`;
const LEFT_OUT_LABEL = new RegExp(
  String.raw`^${HEDGE}(?:${LEFT_OUT})(?: (?:items?|here|on purpose|deliberately|intentionally|as (?:a )?memor\w+|from \w+(?: \w+)?)|的?(?:内容|事项|条目|信息|项|候选|长期|记忆)*)$`,
  'iu',
);
const OWN_LEAVING_OUT = anyOf(
  String.raw`^(?:note: )?I(?: have|['’]ve| am|['’]m| did| would| will)? ?${HEDGE}(?:${LEFT_OUT})`,
  String.raw`^(?:注[:：])?(?:我已?${HEDGE}(?:${LEFT_OUT})|已${HEDGE}(?:${LEFT_OUT}).{0,12}(?:凭据|密码|密钥|随口|临时|内容|信息))`,
  String.raw`(?:[,;—–] ?(?:so |and )?(?:it is |it['’]s )?|[，；](?:故|因此|所以)?)(?:left out|omitted|not worth \w+|(?:未|不予?)(?:列入|纳入|收录)(?:长期)?(?:记忆|候选)?|已省略)[.。]?$`,
  String.raw`\b(?:password|credential|secret|token|key)s?\b.{0,80}\b(?:was|were|been|is|are) ${HEDGE}(?:left out|omitted|excluded|withheld|not (?:included|listed))(?:\.?$| (?:because|as|since|here|on purpose|from th(?:is|e) list)\b)`,
  String.raw`(?:[未不]予?|无需)(?:(?:列入|纳入|收录为?|作为)(?:长期)?(?:记忆|候选)+|记忆)[.。]?$`,
);

export const speaksOfLeavingOut = (text: string): boolean => SPEAKS_OF_LEAVING_OUT.test(opening(text));

/** Whether an item says of itself that it was left out. One that is a rule about leaving things out does not. */
export function isLeftOut(item: string): boolean {
  const text = opening(item);
  // An approach that was turned down is worth remembering.
  if (/^(?:rejected|ignored|dropped)(?: \([^()]*\))?: \S/i.test(text)) return false;
  // In brackets, "ignored" and its like are said of files.
  const asides = (text.match(ASIDES) ?? []).filter(
    (aside) => !/ignor|skip|exclu|drop|reject|忽略|跳过|排除/i.test(aside),
  );
  const labels = [text, withoutAsides(text), ...asides].map((part) =>
    part
      .replace(/^[(（[【]/, '')
      .split(LABEL_END, 1)
      .join(''),
  );
  const isAllAside = withoutAsides(text).length <= 1;
  return (
    labels.some((label) => LEFT_OUT_LABEL.test(label.trim())) ||
    OWN_LEAVING_OUT.test(text) ||
    (isAllAside && speaksOfLeavingOut(text)) ||
    /^~~[^~]+~~/.test(text)
  );
}

const WORTH = String.raw`worth (?:\w+ )?${KEEP}|to (?:be )?(?:remember|memori[sz]e)\w*|memories|long[- ]term memor|(?<!release )candidates?\b|qualif(?:y|ies)|this (?:session|conversation)`;
const NOTHING = anyOf(
  String.raw`^(?:none|n/a|nil|nothing|empty|not applicable|no (?:items?|entries)|[-–—]|暂?无|暂?没有|不适用|空)(?: (?:else|more|further|new|here|yet|so far|this time|for now|identified|needed|to (?:add|save|keep|store|record)))*(?:$|[.。!！,，;；:：)）]| ?[(（—–]| - )`,
  String.raw`(?:^|[,;.] |\b(?:is|are|was|were|['’]s|see|found|find|have|has|produced|yielded|so) )(?:nothing|none|no)\b[^.,;]{0,60}(?:${WORTH}|(?:durable|lasting)(?! (?!fact|info|lesson|insight|know|to |came|here|was|emerged)))`,
  String.raw`\btoo (?:short|brief|simple|small|trivial|thin) (?:to (?:yield|produce|offer|warrant)|for (?:any|long))|提炼不出|不足以(?:形成|提炼|沉淀)`,
  String.raw`\b(?:not|n['’]t) [^.,;]{0,30}anything[^.,;]{0,30}(?:${WORTH})`,
  String.raw`(?:没有|[暂并]?无(?![需须法论])|未发现|未产生|不存在)[^，。；]{0,14}(?:记住|长期记忆|候选|记忆[。的]|记忆$|值得[^，。；]{0,4}(?:保[存留]|记录|沉淀))`,
  String.raw`^(?:there (?:is|was|are|were) )?(?:nothing|no)\b[^.,;]{0,60}\b(?:st(?:ood|ands) out|came up|emerged|(?:was|were) learn(?:ed|t)|to (?:be )?(?:carr(?:y|ied) (?:over|forward)|suggest|propose|kept|saved|retained))\.?$`,
  String.raw`^no (?:further|more|other|new) (?:items?|entries|suggestions)\.?$|^I (?:do not|don['’]t) (?:have|see) any\b|^everything\b[^.,;]{0,40} already\b.{0,30}(?:AGENTS|CLAUDE|instructions)`,
  String.raw`(?:^|本次|这次|暂时?|，)(?:没有|无|未发现|未产生)(?:需要|可以?|新增?|合适|适合)[^，。；]{0,12}(?:内容|信息|条目|事项|的)。?$|^暂时?没有合适的`,
);
const BUT_FOR = /\b(?:except|apart from|other than|besides|but these|only these)\b[^.]*:$|除了?[^。]*[:：]$/i;

/** Whether a line says that there is nothing to remember. */
export function saysNothing(text: string): boolean {
  const words = opening(text).replace(/^[(（]/, '');
  return NOTHING.test(words) && !BUT_FOR.test(words);
}

const POINTER = String.raw`(?:please )?(?:choose|select|pick|tick|confirm|use)\b[^.]{0,60}\bcard below\W{0,3}$|请?在?下[方面]的?卡片中?.{0,4}(?:选择|勾选|确认)[^。]{0,20}\W{0,3}$`;
const ENDS_IN_POINTER = new RegExp(String.raw`["“(（]?(?:${POINTER})`, 'i');
const CHATTER = anyOf(
  String.raw`^(?:please |just )?(?:let me know|tell me (?:which|if|whether)|feel free|hope (?:this|that)|I hope|if you(?:['’]d| would)? (?:like|want|wish)(?:,| me| to (?:keep|save))|would you like|shall I|thanks?\b(?! to)|that(?:['’]s| is) (?:all|it)|happy to|end of (?:the )?review)`,
  String.raw`^(?:write all|write selected|don['’]t write|全部写入|部分写入|不写入?)\W*$|^I (?:have not|haven['’]t|did not|didn['’]t|won['’]t|will not) (?:save|store|writ)`,
  String.raw`告诉我\W*$|^(?:如[需有]|如果[你您]|若[需有]).{0,30}(?:告诉我|告知)|^希望(?:这|对|以上)|^以上(?:是|就是|为|即)|^复盘(?:完毕|结束)|我(?:不会|没有|未)(?:自行)?保存`,
);

/** A rule that says what to ask is no question to the person. */
const QUOTES_QUESTION = /\b(?:ask|check)\b[^?]{0,30}[:"“]|(?:先问|询问|自问)[^？]{0,10}[：“]/i;

/** Without the closing line that the request asks for, which some models put right behind the last item. */
export function withoutPointer(text: string): string {
  const cut = Math.max(0, text.length - 200);
  return (text.slice(0, cut) + text.slice(cut).replace(ENDS_IN_POINTER, '')).trim();
}

/** Whether a line is said to the person, and not for remembering. */
export function isChatter(text: string): boolean {
  const isQuestion = asks(text) && !QUOTES_QUESTION.test(opening(text));
  return isQuestion || withoutPointer(text) === '' || CHATTER.test(opening(text));
}

const NOT_SAVED_YET = anyOf(
  String.raw`\b(?:have not|haven['’]t|has not|hasn['’]t|not yet)(?: been)? (?:saved|stored|written)|\byet\b`,
  '[尚均还暂都](?:未|没有?)(?:保存|写入)',
);

/** Models say that saving is up to the person in the same words as that they left something out. */
export const saysNotSavedYet = (text: string): boolean => NOT_SAVED_YET.test(opening(text));

const ABOUT_THE_REVIEW = anyOf(
  String.raw`\bI\b|\b(?:this|the) (?:session|conversation|review|task)\b|remember|memories|long-term|candidate|\b(?:was|were|these|above|below)\b|^note\b`,
  String.raw`我|本次|这次|此次|记住|记忆|候选|以[上下]|上述|如下|^注[:：意]|^说明|^备注`,
);

/** A sentence outside any list is a candidate only if it does not speak of the session or of the list. */
export const isAboutTheReview = (text: string): boolean => ABOUT_THE_REVIEW.test(opening(text));

const OFFERS = anyOf(
  String.raw`worth (?:\w+ )?${KEEP}|to (?:remember|keep|save)|candidates?|memories|^(?:keep|kept|recommended|suggested|included?)\b`,
  '候选|记住|值得|建议保[留存]|^保留',
);

export const offers = (text: string): boolean => OFFERS.test(opening(text));

const CATEGORY = [
  String.raw`projects?|repo(?:sitory)?|codebase|workspace|global|general|everywhere|users?|people|personal|team|preferences?|conventions?|rules?|facts?|constraints?|tool(?:s|ing|chain)|environment|workflows?|process(?:es)?|technical|architecture|infrastructure|stack|testing|tests|build|deploy(?:ment|s)?|style|coding|code|decisions|lessons|pitfalls|gotchas|knowledge|setup|config(?:uration)?|communication|security|other|misc(?:ellaneous)?|priority|confidence|optional`,
  '项目|仓库|全局|通用|用户|个人|团队|偏好|习惯|约定|规范|规则|事实|约束|工具链?|环境|工作流|流程|技术栈?|架构|测试|构建|部署|风格|代码|决策|经验|教训|知识|配置|沟通|安全|其他|优先级|可选',
].join('|');
const GLUE = String.raw`for|about|on|and|the|this|all|your|specific|wide|level|related|high|medium|low|working|development|[\s&/-]|关于|相关|方面|层面|本|所有|的|与|和|及|类|级|开发|工作|[高中低]`;
const ONLY_CATEGORY = new RegExp(String.raw`^(?:${CATEGORY}|${GLUE}){1,14}$`, 'iu');

/** Whether a label only sorts what is under it, as "Tooling" does. "On staging" also says where it holds. */
export const isOnlyCategory = (label: string): boolean => ONLY_CATEGORY.test(opening(withoutAsides(label)));

const OTHER_MATTER = anyOf(
  String.raw`next steps?|follow[- ]?ups?|to[- ]?dos?\b|action items|questions?|open (?:items|issues|points)|^(?:additional |final |closing )?(?:notes?|remarks?)$|options|appendix|\breferences|remaining|outstanding|(?<!not )already|existing|one-off|sensitive|credentials|secrets|fleeting|passing|short-(?:term|lived)|temporary|transient|ephemeral|session-(?:only|specific)|^why\b|rationale|\bI (?:can|could)\b|you (?:can|could|may|might)`,
  '下一步|后续|待办|遗留|待确认|未决|^(?:补充)?(?:备注|说明|附注)$|附录|参考|已有|已在|临时|一次性|敏感|凭据|短期|理由|我还?可以|[你您]可以',
);

/** Whether a label opens a list of something other than candidates. */
export const namesOtherMatter = (label: string): boolean => OTHER_MATTER.test(opening(label));

const TURNS_AWAY = anyOf(
  String.raw`^(?:not|no|out of|just for|only for)\b|\bnon-?(?:candidate|durable|memor)|un(?:suit|fit|need|import)|irrelevant|redacted|removed|covered (?:by|in)|(?:set|put) aside|fell short|\btoday\b`,
  '^(?:不(?![要变得可])|未|无需|仅)|去除|移除|否决|落选|过滤',
);

/** Whether a label that follows the candidates denies or dismisses what is under it, in whatever words. */
export const turnsAway = (label: string): boolean => TURNS_AWAY.test(opening(label));

/** The fields in which a model argues for a candidate. They are no part of it. */
export const ARGUMENT_FIELD =
  /^(?:why(?: [\w ]{1,30})?|reason(?:ing)?|rationale|source|evidence|basis|confidence|scope|type|category|priority|importance|理由|原因|依据|来源|证据|置信度|(?:适用)?范围|类型|类别|优先级|重要性)$/i;

/** The field that holds the candidate itself. */
export const CANDIDATE_FIELD =
  /^(?:(?:candidate|proposed|suggested|long-term|memory|候选|长期|记忆) ?){0,3}(?:memory|memories|candidate|item|text|content|statement|fact|(?:what )?to remember|记忆|候选项?|内容|条目) ?#?[\d一二三四五六七八九十]{0,2}$/i;
