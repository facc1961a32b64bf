import { KitError, messageOf, type ErrorCode } from '../contract/errors.js';
import { codeOf } from './disk.js';

/** An error on its way between threads, where it would otherwise lose its class and its code. */
export interface Failure {
  isKitError: boolean;
  code: string | undefined;
  message: string;
  stack: string | undefined;
}

export function failureOf(error: unknown): Failure {
  const stack = error instanceof Error ? error.stack : undefined;
  return { isKitError: error instanceof KitError, code: codeOf(error), message: messageOf(error), stack };
}

export function errorFrom({ isKitError, code, message, stack }: Failure): Error {
  const error = isKitError ? new KitError(code as ErrorCode, message) : new Error(message);
  return Object.assign(error, { code, stack });
}
