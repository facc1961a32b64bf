import { hasFeedback, type Round } from '../contract/feedback/rounds.js';
import type { History } from '../contract/plans/series.js';
import { answeredIn, withWords } from '../contract/plans/words.js';
import { answerIn } from '../contract/reading/answer.js';
import { wholeCharacterCut } from '../contract/text.js';
import { isByPerson, type Conversation, type Turn } from '../sessions/conversation.js';

type Reply = Turn['replies'][number];

/** Of more, the end is kept. All of it stays in the conversation. */
const MAX_LENGTH = 50_000;

function textOf(replies: readonly Reply[]): string {
  const text = replies
    .map((reply) => answerIn(reply.text).trim())
    .filter(Boolean)
    .join('\n\n');
  return text.length > MAX_LENGTH ? `…${text.slice(wholeCharacterCut(text, text.length - MAX_LENGTH))}` : text;
}

/** What the agent wrote from a round's feedback until the person next spoke. Undefined if the log does not hold that feedback. */
function repliesTo({ planAnswers }: Conversation, { shownAt, answeredAt = 0 }: Round): Reply[] | undefined {
  const feedback = planAnswers.filter(({ isApproval }) => !isApproval);
  const sinceShown = feedback.filter(({ time }) => time > shownAt);
  // A round is dated just before the agent has its feedback or, if the host was out of reach, some time after.
  const [given] = (sinceShown.length > 0 ? sinceShown : feedback).sort(
    (a, b) => Math.abs(a.time - answeredAt) - Math.abs(b.time - answeredAt),
  );
  if (!given) return undefined;
  const { turn, seq: start } = given;
  const spoken = [...planAnswers, ...turn.messages.filter(isByPerson)].map(({ seq }) => seq);
  const end = Math.min(...spoken.filter((seq) => seq > start));
  return turn.replies.filter(({ seq }) => seq > start && seq < end);
}

/** What the agent has written on its way to the plan that it is asking about. For a first version, that is one step's. */
function repliesWithPlan({ turns, planAnswers }: Conversation, isRevision: boolean): Reply[] {
  const turn = turns.at(-1);
  if (!turn || turn.hasEnded) return [];
  const last = planAnswers.at(-1);
  const since = turn.replies.filter(({ seq }) => seq > (last?.seq ?? -1));
  return isRevision || (last?.turn === turn && !last.isApproval) ? since : since.slice(-1);
}

/** The history with what the agent wrote up to its last round, which has just been shown. */
export function withLoggedWords(history: History, conversation: Conversation): History {
  const last = history.rounds.at(-1);
  const answered = answeredIn(history.rounds);
  const replies = answered && repliesTo(conversation, answered);
  // An empty answer is kept too, so that nothing said later is taken for it.
  const answer = answered?.answer ?? (replies && textOf(replies));
  const fresh = textOf(
    repliesWithPlan(conversation, answered !== undefined).filter((reply) => !replies?.includes(reply)),
  );
  // A version can be asked about several times, and can turn out to be a revision after it was shown as a new plan.
  const earlier = last?.said === undefined || answer?.includes(last.said) || fresh.includes(last.said) ? '' : last.said;
  const said = earlier.includes(fresh) ? earlier : [earlier, fresh].filter(Boolean).join('\n\n');
  return withWords(withWords(history, answered, 'answer', answer), last, 'said', said || undefined);
}

/** The history once a turn has ended, in which the agent may have answered feedback and shown no next version. */
export function withLoggedAnswer(history: History, conversation: Conversation): History {
  const last = history.rounds.at(-1);
  if (!last || !hasFeedback(last) || last.answer !== undefined) return history;
  const replies = repliesTo(conversation, last);
  return withWords(history, last, 'answer', replies && textOf(replies));
}
