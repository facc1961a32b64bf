import type { ReviewOutcome } from '../../../host/contract/reviews/index.js';
import type { Translations } from '../../foundation/language.js';

const en = {
  outcomes: {
    archived: 'The review is saved under Reviews.',
    'too-short': 'The reply was not archived, because it says too little to be a review.',
    'no-review': 'The reply was not archived, because it is not a review.',
    unclear: 'This reply may not be a review, so it is not archived yet.',
    stopped: 'The review was not archived, because its turn was stopped or failed.',
    withdrawn: 'The review was not written, because its request never reached the agent.',
    'not-saved': 'The review could not be archived. It is still in the conversation.',
  } satisfies Record<ReviewOutcome, string>,
  reply: "The agent's reply",
  archive: 'Archive it',
  discard: "Don't archive",
  loading: 'Loading…',
};

export type NoticeStrings = typeof en;

export const noticeStrings: Translations<NoticeStrings> = {
  en,
  zh: {
    outcomes: {
      archived: '复盘已保存到“复盘记录”。',
      'too-short': '回复内容太少，算不上复盘，因此未归档。',
      'no-review': '这条回复不是复盘，因此未归档。',
      unclear: '这条回复可能不是复盘，因此尚未归档。',
      stopped: '这一轮已停止或失败，复盘未归档。',
      withdrawn: '请求未送达智能体，复盘没有生成。',
      'not-saved': '复盘未能归档，内容仍保留在对话中。',
    },
    reply: '智能体的回复',
    archive: '归档',
    discard: '不归档',
    loading: '正在加载…',
  },
};
