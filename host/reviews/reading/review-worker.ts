import { answerIn } from '../../contract/reading/answer.js';
import { withinTime } from '../../reading/within-time.js';
import { serve } from '../../storage/worker-server.js';
import { readReview } from './read-review.js';
import { readTurn, type TurnReading, type TurnReplies } from './read-turn.js';
import { withoutCandidates } from './without-candidates.js';

function unread({ own }: TurnReplies): TurnReading {
  const text = own.map((reply) => answerIn(reply)).join('\n\n');
  return { verdict: 'unclear', text, summary: '', candidates: [], endedEarly: false };
}

export const reviewReading = {
  readTurn: (replies: TurnReplies): TurnReading => withinTime(() => readTurn(replies)) ?? unread(replies),
  withoutCandidates: (text: string): string => withinTime(() => withoutCandidates(text)) ?? '',
  summaryOf: (text: string): string => withinTime(() => readReview(text).summary) ?? '',
};

serve(reviewReading);
