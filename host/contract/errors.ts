import type { ErrorCode } from './error-codes.js';
import type { ErrorParams } from './wording/reasons.js';
import type { Words } from './wording/words.js';

export { COMMON_ERRORS, type ErrorCode } from './error-codes.js';
export type { ErrorParams, Words };

export interface ErrorReply {
  ok: false;
  error: {
    code: ErrorCode;
    message: string;
    params?: ErrorParams | undefined;
    /** The host words its own errors, so a page needs no table of them, and can show those of a newer host. */
    words?: Words | undefined;
  };
}

export interface KitErrorOptions extends ErrorOptions {
  params?: ErrorParams | undefined;
  words?: Words | undefined;
}

/** A failure with a stable code. Its message is English detail: a person reads the words for its code and params. */
export class KitError extends Error {
  override readonly name = 'KitError';
  /** Which cause it was, where the code has several, and what that concerns. */
  readonly params: ErrorParams | undefined;
  /** Set where it is worded already, as in a page. */
  readonly words: Words | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: KitErrorOptions,
  ) {
    super(message, options);
    this.params = options?.params;
    this.words = options?.words;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
