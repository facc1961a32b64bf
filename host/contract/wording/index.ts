import { KitError, type ErrorCode } from '../errors.js';
import { CODE_WORDS } from './codes.js';
import { reasonWords } from './reasons.js';
import { joinWords, type Words } from './words.js';

/** What a person reads of an error. One that wraps another of the kit's says both. */
export function wordsOf(error: unknown): Words {
  if (!(error instanceof KitError)) return CODE_WORDS.INTERNAL;
  const { code, params, words, cause } = error;
  if (words) return words;
  const own = (params && reasonWords(params)) ?? CODE_WORDS[Object.hasOwn(CODE_WORDS, code) ? code : 'INTERNAL'];
  return joinWords(own, cause instanceof KitError ? wordsOf(cause) : undefined);
}

/** An error whose words belong to the one place that throws it. */
export function refusal(code: ErrorCode, words: Words): KitError {
  return new KitError(code, words.en, { words });
}
