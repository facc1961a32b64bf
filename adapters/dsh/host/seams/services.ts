import { messageOf } from '../../../../host/contract/errors.js';
import type { Context } from '../../cordis.js';

/** Shows a problem in Settings. */
export type Report = (problem: string) => void;

/** What the kit throws inside DSH's loop would fail the person's turn, so it is reported instead. */
export function safely<Result>(report: Report, what: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    report(`${what} failed: ${messageOf(error)}`);
    return undefined;
  }
}

/** Registers with a service whenever it is present. Returns a disposer. */
export function withService(
  root: Context,
  name: string,
  report: Report,
  register: (service: unknown) => () => void,
): () => void {
  let dispose: (() => void) | undefined;
  let isDisposed = false;
  root.inject([name], (ctx) => {
    if (!isDisposed) dispose = safely(report, `Registering with ${name}`, () => register(ctx.get(name)));
  });
  return () => {
    isDisposed = true;
    dispose?.();
  };
}
