import { KitError, type ErrorCode } from '../errors.js';
import { CODE_WORDS } from './codes.js';
import { reasonWords } from './reasons.js';
import { storageReasons, systemCause } from './storage-reasons.js';
import { joinWords, type Words } from './words.js';

/** Undefined for an error of which the kit can say nothing: one that is neither its own nor about a file. */
export function causeWords(cause: unknown): Words | undefined {
  if (cause instanceof KitError) return wordsOf(cause);
  const { code, path } = (cause ?? {}) as { code?: unknown; path?: unknown };
  if (typeof code !== 'string' || typeof path !== 'string' || !systemCause(code)) return undefined;
  return storageReasons.disk({ action: 'use', file: path, systemCode: code });
}

/** What a person reads of an error. One that wraps another says both. */
export function wordsOf(error: unknown): Words {
  if (!(error instanceof KitError)) return causeWords(error) ?? CODE_WORDS.INTERNAL;
  const { code, params, words, cause } = error;
  if (words) return words;
  const reason = params && reasonWords(params);
  // A reason has told of the system's error already.
  if (reason) return joinWords(reason, cause instanceof KitError ? wordsOf(cause) : undefined);
  return joinWords(CODE_WORDS[Object.hasOwn(CODE_WORDS, code) ? code : 'INTERNAL'], causeWords(cause));
}

/** An error whose words belong to the one place that throws it. */
export function refusal(code: ErrorCode, words: Words): KitError {
  return new KitError(code, words.en, { words });
}
