import type { RoundOutcome } from '../../host/contract/plans/records.js';
import type { Translations } from '../foundation/language.js';

/** What a starting page needs: the button's name, and outcomes as they read after a colon. */
export const outcomeStrings: Translations<
  Record<RoundOutcome | 'plans', string> & { planCount: (count: number) => string }
> = {
  en: {
    plans: 'Plans',
    planCount: (count) => `${count} ${count === 1 ? 'plan' : 'plans'} in this session`,
    accepted: 'accepted',
    acceptedWithNotes: 'accepted with notes',
    revise: 'revise',
    answered: 'answered',
    unanswered: 'closed without an answer',
  },
  zh: {
    plans: '计划',
    planCount: (count) => `此会话中有 ${count} 份计划`,
    accepted: '已接受',
    acceptedWithNotes: '已接受并附意见',
    revise: '要求修改',
    answered: '已答复',
    unanswered: '未答复即关闭',
  },
};
