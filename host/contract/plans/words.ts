import { hasFeedback, type Round } from '../feedback/rounds.js';
import type { History } from './series.js';

/** The latest round before the last on which feedback was sent. */
export function answeredIn(rounds: readonly Round[]): Round | undefined {
  return rounds.slice(0, -1).findLast(hasFeedback);
}

/** The history with words of the agent's on a round of the series under review. It is the same if they are there already. */
export function withWords(
  history: History,
  round: Round | undefined,
  field: 'said' | 'answer',
  words: string | undefined,
): History {
  if (!round || round[field] === words) return history;
  return {
    ...history,
    rounds: history.rounds.map((other) => (other === round ? { ...round, [field]: words } : other)),
  };
}

/** The history with the message that came with its last round. Right after feedback, that is the answer to it. */
export function withMessage(history: History, message: string): History {
  const last = history.rounds.at(-1);
  const previous = history.rounds.at(-2);
  if (previous && hasFeedback(previous))
    return withWords(withWords(history, previous, 'answer', message), last, 'said', undefined);
  return withWords(history, last, 'said', message === answeredIn(history.rounds)?.answer ? undefined : message);
}
