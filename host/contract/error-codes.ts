import type { Merged } from './feature.js';
import type { DeclaredFeature } from './features.js';

/** The error codes that belong to no one feature, each with the HTTP status that carries it. */
export const COMMON_ERRORS = {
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
  SESSION_NOT_FOUND: 404,
  SESSION_NOT_GONE: 409,
} as const;

export type ErrorCode = keyof typeof COMMON_ERRORS | keyof Merged<DeclaredFeature['errors']>;
