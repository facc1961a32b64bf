import type { AgentNote, Answer } from '../contract/answer.js';
import { inQuotes } from '../contract/quote.js';
import type { Ask } from '../sessions/conversation.js';
import { DEFAULTS_SUMMARY } from '../sessions/log.js';
import { USE_DEFAULTS } from './rules.js';

interface AnsweredQuestion {
  question: string;
  answer: Answer;
}

/** The questions for which the person has an answer on the card. `own` is in the order of the questions. */
export function answeredOn({ questions }: Ask, own: (Answer | undefined)[] = []): AnsweredQuestion[] {
  return questions.flatMap(({ text: question }, at) => (own[at] ? { question, answer: own[at] } : []));
}

/** An answer to each question: the person's, or else "Use defaults". */
export function withDefaults({ questions }: Ask, own: (Answer | undefined)[]): Answer[] {
  return questions.map(({ id }, at) => own[at] ?? { id, selected: [], custom: USE_DEFAULTS });
}

function lineOf({ question, answer: { selected, custom } }: AnsweredQuestion): string {
  const words = custom === undefined ? selected : [...selected, custom];
  return `- ${inQuotes(question)}: ${words.map(inQuotes).join(', ')}`;
}

/** "Use defaults" for an agent whose call has ended, with the answers that were on a card which stayed open. */
export function defaultsNote(answered: AnsweredQuestion[]): AgentNote {
  const own =
    answered.length > 0 ? ['', 'The user answered these, so no default applies:', ...answered.map(lineOf)] : [];
  return {
    summary: DEFAULTS_SUMMARY,
    text: [`The user answers your open questions: ${USE_DEFAULTS}`, ...own].join('\n'),
  };
}
