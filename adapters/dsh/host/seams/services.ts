import { problemOf, type Problem } from '../../../../host/contract/wording/problems.js';
import type { Words } from '../../../../host/contract/wording/words.js';
import type { Context } from '../../cordis.js';

/** Shows a problem in Settings. */
export type Report = (problem: Problem) => void;

/** What the kit throws inside DSH's loop would fail the person's turn, so it is reported instead. */
export function safely<Result>(report: Report, what: Words, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    report(problemOf({ en: `${what.en} failed`, zh: `${what.zh}失败` }, error));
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
    if (!isDisposed)
      dispose = safely(report, { en: `Registering with ${name}`, zh: `向 ${name} 注册` }, () =>
        register(ctx.get(name)),
      );
  });
  return () => {
    isDisposed = true;
    dispose?.();
  };
}
