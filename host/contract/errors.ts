import { observerErrorStatus } from './observer/index.js';

/** Every error code on the wire, with the HTTP status that carries it. */
export const errorStatus = {
  INVALID_INPUT: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  BODY_TOO_LARGE: 413,
  NOT_JSON: 415,
  FEATURE_OFF: 409,
  AGENT_UNREACHABLE: 409,
  STORAGE_NEWER_FORMAT: 409,
  STORAGE_FAILED: 507,
  INTERNAL: 500,
  /** Raised by the client when no kit host answered. */
  HOST_UNREACHABLE: 503,
  PLAN_NOT_FOUND: 404,
  PLAN_OUTSIDE_WORKSPACE: 403,
  PLAN_LINKS_OUTSIDE: 403,
  PLAN_AMBIGUOUS_PATH: 409,
  PLAN_WRONG_EXTENSION: 415,
  PLAN_NOT_A_FILE: 415,
  PLAN_TOO_LARGE: 413,
  PLAN_BINARY: 415,
  PLAN_WRONG_ENCODING: 415,
  PLAN_UNREADABLE: 403,
  SESSION_NOT_FOUND: 404,
  SESSION_NOT_GONE: 409,
  BRANCH_NO_MESSAGE: 404,
  BRANCH_NOT_TYPED: 409,
  BRANCH_EMPTY: 400,
  BRANCH_IMAGE_REFUSED: 409,
  BRANCH_FAILED: 502,
  CLARIFY_ANSWERS_DIFFER: 409,
  CLARIFY_CARD_UNREADABLE: 409,
  REVIEW_NOTHING_YET: 409,
  REVIEW_FILE_PENDING: 409,
  MEMORY_ALREADY_ANSWERED: 409,
  MOOD_SESSION_NOT_FOUND: 404,
  MOOD_INVALID: 400,
  MOOD_DISABLED: 409,
  MOOD_STORAGE: 507,
  MOOD_NO_REQUEST: 409,
  MOOD_STALE_REQUEST: 409,
  MOOD_STALE: 409,
  ...observerErrorStatus,
} as const;

export type ErrorCode = keyof typeof errorStatus;

export interface ErrorReply {
  ok: false;
  error: { code: ErrorCode; message: string };
}

/** A failure with a stable code, and a message fit to show a person. */
export class KitError extends Error {
  override readonly name = 'KitError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
