import type { Translations } from '../foundation/language.js';

const en = {
  answerUnrecorded: (reason: string): string =>
    `Your answer was sent, but its round is not recorded yet. Trying again. ${reason}`,
};

/** What the panel and the notice both say. */
export const planStrings: Translations<typeof en> = {
  en,
  zh: { answerUnrecorded: (reason) => `答复已发送，但这一轮尚未记录，正在重试。${reason}` },
};
