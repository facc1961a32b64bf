import { hasFeedback, type Round } from '../feedback/rounds.js';
import { wholeCharacterCut } from '../text.js';

/** A plan as it was reviewed: each version that was shown, and what became of it. */
export interface PlanRecord {
  /** Tells it from the session's other plans. A branch knows an inherited plan by the same id. */
  id: string;
  /** The first line of its last version. */
  title: string;
  /** The file's real path, if it had one. */
  path?: string | undefined;
  /** Oldest first, and never empty. */
  rounds: Round[];
  acceptedAt?: number | undefined;
  /** When it gave way to another plan. */
  setAsideAt?: number | undefined;
  /** The text of each revision, in place of the host's. */
  texts?: Record<string, string> | undefined;
}

/** `answered` is an option of the agent's own, whose meaning only the person knows. */
export type RoundOutcome = 'accepted' | 'acceptedWithNotes' | 'revise' | 'answered' | 'unanswered';

/** Enough of a round to find it from the call that asked for its review. */
export interface RoundMark {
  planId: string;
  path?: string | undefined;
  /** Counted from 1. */
  number: number;
  shownAt: number;
  answeredAt?: number | undefined;
  outcome: RoundOutcome;
  comments: number;
  hasNote: boolean;
}

export function outcomeOf(
  round: Round,
  { rounds, acceptedAt }: Pick<PlanRecord, 'rounds' | 'acceptedAt'>,
): RoundOutcome {
  if (!round.feedback) return 'unanswered';
  // A plan can also be accepted in a version that could not be shown, and so has no round.
  const isAccepted =
    acceptedAt !== undefined && round === rounds.at(-1) && (round.answeredAt ?? acceptedAt) === acceptedAt;
  if (isAccepted) return hasFeedback(round) ? 'acceptedWithNotes' : 'accepted';
  return hasFeedback(round) && !round.label ? 'revise' : 'answered';
}

export function fileNameOf(path = ''): string {
  return path.split(/[\\/]/).at(-1) ?? '';
}

const TITLE_SEARCH_LENGTH = 4000;
const TITLE_LENGTH = 120;
const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const HEADING_MARKS = /^[\s#>]+| #+$/g;
/** Code, bold and links. */
const INLINE_MARKS = /`([^`]+)`|\*\*([^*]+)\*\*|\[([^[\]]+)\]\([^()]*\)/g;

/** A plan's first line with words, without the usual marks. A starting page has no Markdown parser. */
export function titleOf(markdown: string): string {
  const opening = markdown.slice(0, TITLE_SEARCH_LENGTH).replace(FRONT_MATTER, '');
  const line = opening.split('\n').find((text) => /[\p{L}\p{N}]/u.test(text) && !/^\s*(?:```|~~~|<!--)/.test(text));
  const unmarked = (line ?? '').replace(HEADING_MARKS, '').replace(INLINE_MARKS, '$1$2$3');
  const title = unmarked.trim();
  return title.length > TITLE_LENGTH ? `${title.slice(0, wholeCharacterCut(title, TITLE_LENGTH))}…` : title;
}
