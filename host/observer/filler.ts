export const FINISHED = /[.!?。！？…]["'”’」)）]?$/;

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

/** Whether a line says that there is nothing to tell. */
export const isEmpty = (line: string): boolean => NONE.test(line) || FILLER.test(line);
