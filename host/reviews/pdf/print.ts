import { messageOf } from '../../contract/errors.js';
import type { Fallback, Review } from '../../contract/reviews/index.js';
import { browserPlaces, isProgram } from './find-browser.js';
import { runPrintJob } from './print-job.js';

export interface PrintOptions {
  /** The browser's executable, or false for no PDFs. By default it is looked for. */
  browser?: string | false | undefined;
  timeoutMs?: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 45_000;

/** A review as a PDF, or the reason that there is none. Never rejects. */
export async function print(
  review: Review,
  { browser, timeoutMs = DEFAULT_TIMEOUT_MS }: PrintOptions,
  closing: AbortSignal,
): Promise<Buffer | Fallback> {
  if (browser === false) return { kind: 'switched-off', detail: '' };
  const program = (browser === undefined ? browserPlaces() : [browser]).find(isProgram);
  if (!program) return { kind: 'no-browser', detail: browser ?? '' };
  const stop = new AbortController();
  const onClose = (): void => stop.abort(new Error('the host is closing'));
  const timer = setTimeout(() => stop.abort(new Error(`printing took over ${timeoutMs / 1000} seconds`)), timeoutMs);
  closing.addEventListener('abort', onClose);
  try {
    closing.throwIfAborted();
    return await runPrintJob({ program, review }, stop.signal);
  } catch (error) {
    return { kind: 'failed', detail: messageOf(error) };
  } finally {
    clearTimeout(timer);
    closing.removeEventListener('abort', onClose);
  }
}
