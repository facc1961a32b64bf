import { readFileSync } from 'node:fs';
import { engine } from './engines/index.js';

/** Runs in the page. Reads the next link that a script clicks, in place of the browser. */
function catchLink() {
  window.caughtDownload = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      delete HTMLAnchorElement.prototype.click;
      resolve([this.download, await (await fetch(this.href)).text()]);
    };
  });
}

/** The name and text of the file that a button saves. WebKit would ask where to save it, out of its driver's reach. */
export async function downloaded(page, button) {
  if (engine.name === 'webkit') {
    await page.evaluate(catchLink);
    await button.click();
    return page.evaluate(() => window.caughtDownload);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
}
