/**
 * The program that lays out and prints one review. Playwright takes half a second to load and installs process-wide
 * handlers, so it runs here and never in the host's process.
 */
import { chromium, type Page } from 'playwright-core';
import { messageOf } from '../../contract/errors.js';
import { layOut } from './paper.js';
import type { PrintJob, PrintReply } from './print-job.js';

const NO_NETWORK = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND'];
const MARGIN = '20mm';

const A4: Parameters<Page['pdf']>[0] = {
  width: '210mm',
  height: '297mm',
  margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
  printBackground: true,
  displayHeaderFooter: true,
  headerTemplate: '<span></span>',
  footerTemplate:
    '<div style="width:100%;color:#585d63;font:8pt sans-serif;text-align:center"><span class="pageNumber"></span> / <span class="totalPages"></span></div>',
};

/** Runs in the page. A character with no font is drawn exactly as a code point that no font has. */
function findMissingCharacters(body: HTMLElement, words: string): string {
  const pen = new OffscreenCanvas(32, 32).getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('its fonts could not be checked');
  pen.font = `24px ${getComputedStyle(body).fontFamily}`;
  const draw = (text: string): Uint8ClampedArray => {
    pen.clearRect(0, 0, 32, 32);
    pen.fillText(text, 0, 24);
    return pen.getImageData(0, 0, 32, 32).data;
  };
  const box = draw('\u{10FFFD}');
  const isBox = (text: string): boolean => draw(text).every((value, index) => value === box[index]);
  const characters = new Set((body.innerText + words).match(/[\p{L}\p{N}\p{P}\p{S}]/gu));
  return [...characters].filter(isBox).slice(0, 12).join('');
}

/** Playwright drives the browser over a pipe, so no port is opened. The host bounds the time. */
async function printPage({ program, review }: PrintJob): Promise<PrintReply> {
  const browser = await chromium.launch({
    executablePath: program,
    args: ['--disable-gpu', ...NO_NETWORK],
    // Chromium refuses to run as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    timeout: 0,
  });
  const { page, words } = await layOut(browser, review, new URL('.', import.meta.url));
  const missing = await page.locator('body').evaluate(findMissingCharacters, words);
  return missing ? { kind: 'no-font', detail: missing } : page.pdf(A4);
}

/** Playwright's message goes on with the browser's whole log, which holds its exit status. */
function describeFailure(error: unknown): string {
  const message = messageOf(error);
  const [, code, signal] = /<process did exit: exitCode=(\w+), signal=(\w+)>/.exec(message) ?? [];
  if (code === undefined) return message.replace(/\n[^]*/, '');
  return `the browser ended early (${code === 'null' ? signal : `code ${code}`})`;
}

async function answer(job: PrintJob): Promise<void> {
  const reply = await printPage(job).catch((error: unknown): PrintReply => ({
    kind: 'failed',
    detail: describeFailure(error),
  }));
  process.send?.(reply);
}

// The host has its reply, has given up or has died. On exit, Playwright kills the browser and removes its profile.
process.once('disconnect', () => process.exit());
if (!process.connected) process.exit();
process.once('message', (job: PrintJob) => void answer(job));
