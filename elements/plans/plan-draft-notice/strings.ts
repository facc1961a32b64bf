import type { Translations } from '../../foundation/language.js';
import { planStrings } from '../strings.js';

const en = {
  ...planStrings.en,
  unsent: (file: string): string =>
    file ? `Your feedback on ${file} was not sent.` : 'Your feedback on the plan was not sent.',
};

export const noticeStrings: Translations<typeof en> = {
  en,
  zh: {
    ...planStrings.zh,
    unsent: (file) => (file ? `你对 ${file} 的意见尚未发送。` : '你对计划的意见尚未发送。'),
  },
};
