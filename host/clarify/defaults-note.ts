import type { AgentNote, Answer } from '../contract/answer.js';
import { inQuotes } from '../contract/quote.js';
import { DEFAULTS_SUMMARY } from '../sessions/log.js';
import { USE_DEFAULTS } from './rules.js';

export interface AnsweredQuestion {
  question: string;
  answer: Answer;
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
