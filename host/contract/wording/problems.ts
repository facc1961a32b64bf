import { KitError, messageOf } from '../errors.js';
import type { Diagnosis } from '../status.js';
import { wordsOf } from './index.js';
import { joinWords, type Words } from './words.js';

/** Something that went wrong with no request to fail, and so is told in Settings. */
export interface Problem {
  /** English, with the raw cause. */
  message: string;
  words: Words;
}

/** `what` says what did not happen, with no full stop. */
export function problemOf(what: Words, cause?: unknown): Problem {
  const sentence = { en: `${what.en}.`, zh: `${what.zh}。` };
  if (cause === undefined) return { message: sentence.en, words: sentence };
  const why = cause instanceof KitError ? wordsOf(cause) : undefined;
  return { message: `${what.en}: ${messageOf(cause)}`, words: joinWords(sentence, why) };
}

/** For an error that says all there is to say. */
export function problemFrom(error: KitError): Problem {
  return { message: error.message, words: wordsOf(error) };
}

/** As a status holds them. */
export function listProblems(all: Iterable<Problem>): Pick<Diagnosis, 'problems' | 'problemWords'> {
  const entries = [...all].map(({ message, words }) => [message, words] as const);
  const problems = entries.map(([message]) => message);
  return problems.length > 0 ? { problems, problemWords: Object.fromEntries(entries) } : { problems };
}
