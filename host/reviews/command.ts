import { refusal } from '../contract/wording/index.js';
import type { FeatureCommand, FeatureOptions } from '../feature.js';
import type { ReviewRequests } from './review-requests.js';

const en = {
  off: 'Session reviews are switched off in Settings.',
  nothingYet: 'This session has nothing to review yet.',
  asked: 'Asked for a review of this session.',
  queued: 'The review starts when the current turn ends.',
  notSaved: 'The last review has not been saved yet, so no other was started.',
};
const zh: typeof en = {
  off: '会话复盘已在设置中关闭。',
  nothingYet: '此会话还没有可复盘的内容。',
  asked: '已请求复盘此会话。',
  queued: '复盘将在当前轮次结束后开始。',
  notSaved: '上一次复盘尚未保存，因此没有开始新的复盘。',
};

/** It takes no input, so that `/review` followed by words stays a message, and can run a skill of that name. */
export function reviewCommand(
  requests: ReviewRequests,
  options: Pick<FeatureOptions, 'isOn' | 'sessions'>,
): FeatureCommand {
  return {
    name: 'review',
    description: { en: 'Review this session and suggest what to remember', zh: '复盘此会话，并建议值得记住的内容' },
    async run(_input, sessionId, language) {
      const words = language === 'zh' ? zh : en;
      if (!options.isOn()) throw refusal('FEATURE_OFF', { en: en.off, zh: zh.off });
      if (!(await requests.stateOf(sessionId)).hasTurns)
        throw refusal('REVIEW_NOTHING_YET', { en: en.nothingYet, zh: zh.nothingYet });
      const wasRunning = options.sessions.isRunning(sessionId);
      const { stage, outcome } = await requests.request(sessionId, language);
      if (outcome?.kind === 'not-saved') throw refusal('STORAGE_FAILED', { en: en.notSaved, zh: zh.notSaved });
      return wasRunning && stage === 'queued' ? words.queued : words.asked;
    },
  };
}
