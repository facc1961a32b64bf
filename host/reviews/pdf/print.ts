import { messageOf } from '../../contract/errors.js';
import type { Fallback, Review } from '../../contract/reviews/index.js';
import { browserPlaces, isProgram } from './find-browser.js';
import { withBrowser, type Send } from './headless-browser.js';
import { pageHtml } from './page-html.js';

export interface PrintOptions {
  /** The browser's executable, or false for no PDFs. By default it is looked for. */
  browser?: string | false | undefined;
  timeoutMs?: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 45_000;
const INCH = 25.4;

const A4 = {
  paperWidth: 210 / INCH,
  paperHeight: 297 / INCH,
  ...Object.fromEntries(['Top', 'Bottom', 'Left', 'Right'].map((side) => [`margin${side}`, 20 / INCH])),
  printBackground: true,
  displayHeaderFooter: true,
  headerTemplate: '<span></span>',
  footerTemplate:
    '<div style="width:100%;color:#585d63;font:8pt sans-serif;text-align:center"><span class="pageNumber"></span> / <span class="totalPages"></span></div>',
};

/** Runs in the page. A character with no font is drawn exactly as a code point that no font has. */
const FIND_MISSING_CHARACTERS = `(() => {
  const pen = new OffscreenCanvas(32, 32).getContext('2d', { willReadFrequently: true });
  pen.font = '24px ' + getComputedStyle(document.body).fontFamily;
  const draw = (text) => (pen.clearRect(0, 0, 32, 32), pen.fillText(text, 0, 24), pen.getImageData(0, 0, 32, 32).data);
  const box = draw('\\u{10FFFD}');
  const isBox = (text) => draw(text).every((value, index) => value === box[index]);
  return [...new Set(document.body.innerText.match(/[\\p{L}\\p{N}\\p{P}\\p{S}]/gu))].filter(isBox).slice(0, 12).join('');
})()`;

async function printPage(send: Send, html: string): Promise<Buffer | Fallback> {
  const { targetId } = (await send('Target.createTarget', { url: 'about:blank' })) as { targetId: string };
  const { sessionId } = (await send('Target.attachToTarget', { targetId, flatten: true })) as { sessionId: string };
  await send('Page.setDocumentContent', { frameId: targetId, html }, sessionId);
  const { result } = (await send('Runtime.evaluate', { expression: FIND_MISSING_CHARACTERS }, sessionId)) as {
    result: { value?: string };
  };
  if (result.value === undefined) throw new Error('its fonts could not be checked');
  if (result.value) return { kind: 'no-font', detail: result.value };
  const { data } = (await send('Page.printToPDF', A4, sessionId)) as { data: string };
  const pdf = Buffer.from(data, 'base64');
  if (pdf.subarray(0, 5).toString() !== '%PDF-') throw new Error('the browser returned no PDF');
  return pdf;
}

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
    return await withBrowser(program, stop.signal, (send) => printPage(send, pageHtml(review)));
  } catch (error) {
    return { kind: 'failed', detail: messageOf(error) };
  } finally {
    clearTimeout(timer);
    closing.removeEventListener('abort', onClose);
  }
}
