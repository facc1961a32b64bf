import type { Translations } from '../foundation/language.js';
import { observerStrings } from './strings.js';

const en = {
  ...observerStrings.en,
  checkNow: 'Check now',
  checking: 'Checking…',
  outcomes: { note: 'The last check found a note.', none: 'The last check found nothing new.', failed: '' },
  reply: "The model's reply",
  noNotes: 'No notes in this session yet.',
  usage: 'Usage',
  columns: { calls: 'Calls', input: 'Input', cached: 'Cached', output: 'Output' },
  session: 'This session',
  today: 'Today',
  tokens: 'Counted in tokens. Cached is part of input.',
  lostSettings: 'Choose these again in Settings, or resume with their defaults:',
  lostCount: 'Checks go on tomorrow. If you resume now, today may exceed the limit of calls.',
  resumeWithDefaults: 'Resume with defaults',
  resume: 'Resume now',
  noLimit: 'No limit',
  on: 'On',
  details: 'Details',
  lastFailure: (time: string): string => `Last failure, ${time}:`,
  fields: {
    language: ['Language of notes', 'Earlier notes keep their language.'],
    model: ['Observer model', "The session's own model can reuse its cached context."],
    interval: ['Steps between checks', 'With 6, a turn is checked at steps 7, 13, 19 and so on.'],
    checkAtTurnEnd: ['Check at the end of a turn', 'Only if it changed files. This check sees the final answer.'],
    checksPerTurn: ['Checks per turn', '0 means no limit.'],
    dailyCalls: ['Calls per day', 'For all sessions. A check makes one or two calls.'],
    timeoutSeconds: ['Timeout in seconds', 'For each call.'],
  },
  followSession: 'Follow the session',
};

/** What only the history's panel and the settings say, and so need not load with a note. */
export type AccountStrings = typeof en;

export const accountStrings: Translations<AccountStrings> = {
  en,
  zh: {
    ...observerStrings.zh,
    checkNow: '立即检查',
    checking: '正在检查…',
    outcomes: { note: '上次检查发现了一条提醒。', none: '上次检查没有新发现。', failed: '' },
    reply: '模型的回复',
    noNotes: '本会话还没有提醒。',
    usage: '用量',
    columns: { calls: '调用', input: '输入', cached: '缓存', output: '输出' },
    session: '本会话',
    today: '今天',
    tokens: '以 token 计，缓存是输入的一部分。',
    lostSettings: '请在设置中重新选择以下各项，或使用默认值继续：',
    lostCount: '检查将在明天恢复。如果现在继续，今天的调用可能超过上限。',
    resumeWithDefaults: '使用默认值继续',
    resume: '现在继续',
    noLimit: '不限',
    on: '开',
    details: '详情',
    lastFailure: (time) => `最近一次失败（${time}）：`,
    fields: {
      language: ['提醒语言', '已有的提醒保持原来的语言。'],
      model: ['观察模型', '使用会话自己的模型可以复用已缓存的上下文。'],
      interval: ['检查间隔（步）', '设为 6 时，在每轮的第 7、13、19 步等处检查。'],
      checkAtTurnEnd: ['每轮结束时检查', '仅限改动了文件的轮次，这次检查会看到最终回复。'],
      checksPerTurn: ['每轮检查次数', '0 表示不限。'],
      dailyCalls: ['每日调用上限', '所有会话合计。一次检查调用一到两次。'],
      timeoutSeconds: ['超时（秒）', '针对每次调用。'],
    },
    followSession: '跟随会话',
  },
};
