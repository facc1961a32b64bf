import { WordedError } from '../../../../elements/foundation/failure.js';

const REFUSED = {
  en: 'DSH did not carry it out. Check that DSH is running, then try again.',
  zh: 'DSH 未能完成该操作。请确认 DSH 正在运行，然后重试。',
};

/** DSH's own errors are English, so they become the detail of one that is worded. */
export function refusedByDsh(cause: unknown): WordedError {
  return cause instanceof WordedError ? cause : new WordedError(REFUSED, { cause });
}

export async function throughDsh(work: Promise<unknown> | undefined): Promise<void> {
  await work?.catch((cause: unknown) => Promise.reject(refusedByDsh(cause)));
}
