import { feedbackStrings } from '../../feedback/strings.js';
import type { Translations } from '../../foundation/language.js';

const en = {
  ...feedbackStrings.en,
  titles: { changes: 'Feedback on the changes', reply: 'Feedback on a reply' },
  count: (count: number): string => `${count} ${count === 1 ? 'comment' : 'comments'}`,
  criterion: 'Acceptance criterion',
  earlierVersion: '(an earlier version)',
  showAll: (count: number): string => `Show all ${count} comments`,
  showFewer: 'Show fewer',
};

export const sentStrings: Translations<typeof en> = {
  en,
  zh: {
    ...feedbackStrings.zh,
    titles: { changes: '对改动的意见', reply: '对回复的意见' },
    count: (count) => `${count} 条批注`,
    criterion: '验收标准',
    earlierVersion: '（较早的版本）',
    showAll: (count) => `显示全部 ${count} 条批注`,
    showFewer: '收起',
  },
};
