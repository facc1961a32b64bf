import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import type { Review } from '../../contract/reviews/index.js';
import { pageHtml } from './page-html.js';

/** No request leaves the browser: each is answered here, or refused. */
const ADDRESS = 'https://review.invalid/';
const SCRIPTS = ['paper.js', 'markdown-worker.js', 'diagrams.js', 'formulas.js'];
/** The 170 mm between the margins of an A4 page, so that what is measured is what is printed. */
const VIEWPORT = { width: 642, height: 970 };

/** What `paper.js` gives its window. */
interface Paper {
  putOnPaper(markdown: string): Promise<string>;
}

/** Shows a review as the page would, ready to print. `scripts` is the folder of the kit's built scripts. */
export async function layOut(browser: Browser, review: Review, scripts: URL): Promise<{ page: Page; words: string }> {
  const context = await browser.newContext({ offline: true, viewport: VIEWPORT });
  context.setDefaultTimeout(0);
  await context.route('**', (route) => {
    const url = route.request().url();
    if (url === ADDRESS) return route.fulfill({ contentType: 'text/html', body: pageHtml(review) });
    const script = SCRIPTS.find((name) => url === ADDRESS + name);
    return script ? route.fulfill({ path: fileURLToPath(new URL(script, scripts)) }) : route.abort();
  });
  const page = await context.newPage();
  await page.goto(ADDRESS);
  const words = await page.evaluate((text) => (globalThis as unknown as Paper).putOnPaper(text), review.text);
  return { page, words };
}
