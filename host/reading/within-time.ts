import { runInNewContext } from 'node:vm';

const LIMIT_MS = 15_000;

/** Runs a reading, or gives undefined if the parser cannot get through the text: it is superlinear on some inputs. */
export function withinTime<Result>(read: () => Result): Result | undefined {
  try {
    return runInNewContext('read()', { read }, { timeout: LIMIT_MS }) as Result;
  } catch (error) {
    const isTooDeep = error instanceof RangeError;
    if (isTooDeep || (error as { code?: unknown }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
