import { KitError, messageOf, type ErrorCode, type ErrorParams } from '../contract/errors.js';
import { codeOf } from './disk.js';

/** An error on its way between threads, where it would otherwise lose its class and its code. */
export interface Failure {
  isKitError: boolean;
  code: string | undefined;
  message: string;
  params: ErrorParams | undefined;
  stack: string | undefined;
}

export function failureOf(error: unknown): Failure {
  const stack = error instanceof Error ? error.stack : undefined;
  const params = error instanceof KitError ? error.params : undefined;
  return { isKitError: error instanceof KitError, code: codeOf(error), message: messageOf(error), params, stack };
}

export function errorFrom({ isKitError, code, message, params, stack }: Failure): Error {
  const error = isKitError ? new KitError(code as ErrorCode, message, { params }) : new Error(message);
  return Object.assign(error, { code, stack });
}
