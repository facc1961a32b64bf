import { messageOf, type ErrorCode } from '../../host/contract/errors.js';

/** Why a request or an action failed. */
export interface Failure {
  message: string;
  /** Absent unless the host or its client raised the error. */
  code?: ErrorCode | undefined;
}

/** Goes by shape and not by class, since the client may come from another load of the kit. */
export function failureOf(error: unknown): Failure {
  const isKitError = error instanceof Error && error.name === 'KitError';
  return { message: messageOf(error), code: isKitError ? (error as Failure).code : undefined };
}

/**
 * For the elements that take no room until they have something to show: a failure to read, unless it is common to all.
 * The runtime says itself that the host is unreachable, and Settings that a feature is off.
 */
export function ownFailure(failure: Failure | undefined): Failure | undefined {
  return failure?.code === 'HOST_UNREACHABLE' || failure?.code === 'FEATURE_OFF' ? undefined : failure;
}
