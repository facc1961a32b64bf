import { messageOf, type ErrorCode, type Words } from '../../host/contract/errors.js';
import { COMMON_WORDS } from '../../host/contract/wording/common-codes.js';
import type { Language } from './language.js';

/** Why a request or an action failed. */
export interface Failure {
  /** Raw detail. */
  message: string;
  /** Absent unless the host or its client raised the error. */
  code?: ErrorCode | undefined;
  /** What a person reads. Absent for an embedder's own error, which is shown as it is. */
  words?: Words | undefined;
}

/** A failure in the page that has no code. Its cause becomes the raw detail. */
export class WordedError extends Error {
  constructor(
    readonly words: Words,
    options?: ErrorOptions,
  ) {
    super(options?.cause === undefined ? words.en : messageOf(options.cause), options);
  }
}

/** How Chromium, Firefox and WebKit say that a request or an `import()` got no answer. */
const NO_ANSWER =
  /^(?:Failed to fetch|NetworkError when|error loading dynamically|Load failed|Importing a module script)/;
const OFFLINE: Words = { en: 'The network request failed. Check the connection.', zh: '网络请求失败。请检查连接。' };
const FULL: Words = { en: "The browser's storage is full. Free some space.", zh: '浏览器的存储空间已满。请清理空间。' };
const REFUSED: Words = {
  en: 'The browser did not allow or finish it. Try again.',
  zh: '浏览器未允许或未完成该操作。请重试。',
};

function browserWords(error: unknown): Words | undefined {
  if (error instanceof DOMException) return error.name === 'QuotaExceededError' ? FULL : REFUSED;
  return error instanceof TypeError && NO_ANSWER.test(error.message) ? OFFLINE : undefined;
}

/** Goes by shape and not by class, since the error may come from another load of the kit. */
export function failureOf(error: unknown): Failure {
  const message = messageOf(error);
  const { name, code, words } = (error instanceof Error ? error : {}) as Partial<Failure & Error>;
  if (name !== 'KitError') return { message, words: words ?? browserWords(error) };
  const byCode: Partial<Record<string, Words>> = COMMON_WORDS;
  return { message, code, words: words ?? byCode[code ?? ''] ?? COMMON_WORDS.INTERNAL };
}

/** What a failure means and what to do, as plain text. */
export function reasonOf({ message, words }: Failure, language: Language): string {
  return words?.[language] ?? message;
}

/** What is left to fold away under the reason. */
export function detailOf({ message, words }: Failure): string {
  return !words || words.en.includes(message) ? '' : message;
}

/**
 * For the elements that take no room until they have something to show: a failure to read, unless it is common to all.
 * The runtime says itself that the host is unreachable, and Settings that a feature is off.
 */
export function ownFailure(failure: Failure | undefined): Failure | undefined {
  return failure?.code === 'HOST_UNREACHABLE' || failure?.code === 'FEATURE_OFF' ? undefined : failure;
}
