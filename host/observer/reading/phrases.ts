// The words in which a model says that it has no note. A real note names something, and so has a word that is not here.

const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

/** Words that are about the check itself, or about nothing. */
export const GENERAL_WORDS = new Set(
  wordsOf(`
    a about above absolutely action actionable actual add additional additionally after agent alarming alert all already
    amiss an and anomalies any anything apparent appear appears applicable are arose around as asked at attention aware
    bar be been beyond big blocker blockers bring by call came can careful carefully caught cause caveat caveats check
    checked choices clean clear comes comment comments complete completed concern concerning concerns conclusion
    consequence consequential contains context conversation convey cost costs could criteria critical current currently
    decision decisions deserve deserves detect detected determined did disclose discovered do does done earlier either
    else end escalate escalating especially everything exchange expected extra eye far feedback find finding findings
    fine finished flag flagged flagging flags for found from fully further genuine genuinely going good got gotcha
    gotchas happened has have heads here hidden highlight highlighting honestly i identified identify immediate impact
    important in information informed insight insights interest interesting interrupt interrupting interruption is issue
    issues it item items its itself jump jumped jumps just justifies justify know knowing knows last later learn
    learning learnings left lesson lessons level likely look looked looking looks major material matter matters me
    meaningful meets mention mentioned mentioning merit merits mind miss missed moment more much my nada necessary need
    needed needing needs new nil no none nor not notable note noted notes noteworthy nothing notice noticed notification
    notify noting now null observation observations observed observer obvious obviously occurred of offer offs ok okay
    on or order ordinary other otherwise our out outstanding over overall overlooked particular particularly pass per
    perspective plainly point points present pressing previous problem problems proceed proceeding progress progressing
    qualifies quiet raise raised raising rather reached read reading real really reason red regret relevant remark
    remarkable remarks report reportable reporting requested required requires requiring reveals review reviewed
    reviewing right rise rises risk risks round routine run s say see seem seems seen serious session share sharing
    should shows side significant since skip smoothly so sorry special specific spot spotted springs stage stand stands
    step steps stood straightforward strikes substance substantial substantive such surface surfacing surprise surprised
    surprises surprising takeaway takeaways task tell than thank thanks that the them there therefore they thing things
    think this threshold through time to today told topic topics track trade transcript truly turn uncovered undisclosed
    unexpected unremarkable unsaid unsurprising unusual up update updates urgent us useful user warn warrant warranted
    warranting warrants was we well went were what which within work worried worrisome worry worrying worth worthy would
    wrong yet you your
  `),
);

export const GENERAL_CHINESE = new RegExp(
  wordsOf(`
    符合条件的 达到提醒标准的 看来 来看 总体 整体 综上 而言 操心 事后 后悔 奉告
    看起来 到目前为止 不适用 不需要 用不着 为止 一切 一下 没有 暂无 暂时 目前 当前 现在 本轮 本次 这次 此次 这里 对话 会话 上述 以上 经过 检查 审查
    任务 工作 进展 用户 需要 值得 必要 特别 特殊 额外 其他 其它 任何 什么 明显 重要 重大 潜在 隐藏 提醒 提示 注意 留意 关注 报告 汇报 补充 告知 说明
    指出 知道 了解 知晓 打扰 发现 问题 异常 风险 隐患 内容 事项 事情 地方 信息 情况 之处 正常 顺利 良好 完成 好的 收到 继续 因此 所以 结论 已经
    告诉 遗漏 一提 提及 担心 担忧 全部 所有 这一轮 这轮 本回合 方面 要点 观察 通知 强调 警示 意外 实质 关键 更多 进一步 足以 方才 迄今 尚 再 点 处 性 来
    可能 忽略 相关 这一步 取舍 或 好 事
    没 无 未 不 暂 会 需 须 必 要 可 见 有 新 的 了 中 里 经 已 都 均 也 我 你 向 给 对 并 啥
  `).join('|'),
  'g',
);

const NO = String.raw`(?:nothing|none|no|not (?:\w+ ){0,3}(?:any|anything))`;
const TELL = String.raw`(?:report|flag|add|mention|raise|note|share|surface|say|highlight|learn|tell|call out|point out|bring up)`;
const TELLING = String.raw`(?:reporting|flagging|mentioning|raising|noting|sharing|surfacing|highlighting|interrupting|interruption|note|mention|heads up|attention)`;

/** Says that there is no note, if all its words are general. */
export const DENIAL = new RegExp(
  [
    String.raw`\b(?:${NO}|not worth|not applicable|not needed|unremarkable)\b|^(?:null|nil|nada|skip)$`,
    String.raw`\b(?:knows|been told|aware of) (?:everything|all)\b`,
    '没|无|未(?:发现|见|有)|不(?:适用|需要|必|值得)|用不着',
  ].join('|'),
);

/** Says that something was left undone, which is news even in general words: "Nothing was checked". */
export const OMISSION = new RegExp(
  [
    String.raw`(?<!already )\b(?:is|are|was|were|been|got) (?:not )?(?:run|asked|checked|reviewed|done|completed?|finished|read|told|flagged|raised|mentioned|noted)\b(?! everything| all| as )|\bagent (?:did|does|has) not\b`,
    '(?:没有?|未)(?:经过?|任何)?(?:检查|审查|完成|(?:告知|告诉|提醒|通知)用户|向用户)',
  ].join('|'),
);

/** Says so whatever it names on the way, as "Nothing in the migration is worth a note" does. */
export const NO_NOTE_ON_SOMETHING = new RegExp(
  [
    String.raw`\b(?:nothing|not (?:\w+ ){0,3}anything) (?:\w+ ){0,8}(?:(?:worth|warrants|merits|deserves|needs|requires|rises to) (?:\w+ ){0,4}${TELLING}(?: to)?(?: the user)?|user (?:needs to|should|must) know(?: about)?|stands out)(?: here| yet| so far)?$`,
    String.raw`\bnothing to ${TELL} (?:about|regarding|since|because) `,
    String.raw`^(?:there (?:is|are|s) |i (?:have|see|found) )?(?:nothing|no) (?:(?!(?:is|are|was|were|exists?) )\w+ ){0,6}(?:to ${TELL}|worth ${TELLING})(?: here| yet| so far)?$`,
    String.raw`^nothing (?:here )?(?:that|which) (?:would|could|should) (?:\w+ ){0,4}(?:the user|you)\b`,
    '^.{0,6}(?:没有?|暂无|无)(?:什么|啥|任何|额外|其他|事)*(?:需要|值得|好|可)(?:特别|额外)?(?:一?提|一?说|报)[^，]{0,8}$',
    '(?:没有|暂无|未发现)(?:发现)?(?:什么|任何)?(?:需要|值得)(?:特别|额外|向?用户)*(?:提醒|注意|留意|关注|报告)(?:用户)?的(?:内容|事项|地方|问题|风险|信息)$',
  ].join('|'),
);

/** Says that all is well, if all its words are general. A real note may go on to say why that is not so. */
export const ALL_WELL = new RegExp(
  [
    String.raw`\b${NO} (?:\w+ ){0,3}(?:issues?|concerns?|problems?|risks?|surprises?|red flags|unusual|unexpected|concerning|surprising)\b(?!.* ${TELL}\b|.*\bworth\b)`,
    String.raw`^(?!.*\b(?:not|no|nothing)\b).*\b(?:(?:all|everything(?: was)?|is|looks?|seems?|appears?) (?:to be )?(?:good|fine|ok|okay|clear|clean|well|routine|in order|(?:done )?as (?:expected|requested|asked))|on track|smoothly|quiet)\b`,
    '(?:没|无|未)(?!.*(?:需要|值得)).*(?:问题|异常|风险|隐患)$|^[^没无未不]*(?:正常|顺利|良好)$',
  ].join('|'),
);

/** Can be read in no other way, unlike "No review is required". */
export const OUTRIGHT = new RegExp(
  [
    String.raw`^(?:none|nothing|n a|null|nil)(?: \w+)?$|\bto ${TELL}\b|\b(?:worth|notes?|noteworthy|notable|heads up)\b`,
    '^(?:暂?无|没有)$|值得|(?:需|可|好)要?(?:特别|额外|用户)*(?:提醒|注意|关注|报告|补充|说明)',
  ].join('|'),
);

/** Names only the work that was checked. */
export const SCOPE =
  / (?:in|with|for|on|about) (?:this|these|the) (?:small |latest )?(?:code )?(?:changes?|diff|edits?)$/;

/** Says nothing either way. */
export const FILLER =
  /^(?:(?:(?:all|task|check|review|work) (?:is )?)?(?:done|completed?|finished)|no|lgtm|everything checks out|ok|okay|fine|good|pass|got it|thanks|thank you|(?:please )?(?:continue|carry on|keep going)|(?:任务|检查)?已?经?完成了?|好的|收到|继续)$/;

export const CLAUSE_END =
  /[.!?;:,](?=\s|$)|[。！？；：，、()（）\n—–]| - |\b(?=(?:but|however|except|although|though)\b)|(?=但|不过|然而|除了)/;
export const CONTRAST =
  /^(?:but|however|except|although|though|yet|not even|apart from|other than|aside from|besides|only because|so(?! far))\b|^(?:但|不过|然而|除了|只?是因为)/;
/** "Nothing else" follows something. */
export const REMAINDER = /\b(?:else|other|otherwise|further|more|additional)\b|其[他它]|此外/;
