import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startStandalone } from '../../adapters/standalone/server.ts';
import { useBrowser } from './browser.js';
import { Panel } from './panel.js';
import { root, scratch } from './paths.js';

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,">
<style>:root { color-scheme: light dark; background: Canvas }</style><main><h1 style="margin:0;font-size:12px">Test</h1></main>
<script type="module">import * as kit from './elements.js'; window.kit = kit;</script>`;

/** A plain page with `dist/elements.js`, on the standalone host. */
export async function startSite({ dataDir = scratch(), workspace = scratch(), files = {} } = {}) {
  const page = join(scratch(), 'index.html');
  writeFileSync(page, PAGE);
  const built = ['elements.js', 'markdown-worker.js', 'diagrams.js', 'formulas.js'].map((name) => [
    `/${name}`,
    join(root, 'dist', name),
  ]);
  const server = await startStandalone({
    dataDir,
    workspace,
    port: 0,
    files: { '/': page, ...Object.fromEntries(built), ...files },
  });
  return { ...server, dataDir, workspace };
}

/** Adds a panel to an open page. Its decisions are collected in `window.decisions`. */
export async function mountPanel(page, properties, token) {
  await page.evaluate(
    ([values, hostToken]) => {
      const provider = document.createElement('review-kit-provider');
      if (hostToken) provider.client = new window.kit.HostClient({ token: hostToken });
      provider.append(Object.assign(document.createElement('plan-review-panel'), values));
      window.decisions = [];
      document.addEventListener('plan-decision', (event) => window.decisions.push(event.detail));
      document.querySelector('main').append(provider);
    },
    [properties, token],
  );
  const panel = await new Panel(page).ready();
  return Object.assign(panel, {
    decisions: () => page.evaluate(() => window.decisions),
    async decide(name) {
      const count = (await panel.decisions()).length;
      await panel.button(name).click();
      return (await page.waitForFunction((index) => window.decisions[index], count)).jsonValue();
    },
    async show(markdown) {
      await panel.root.evaluate((element, text) => (element.markdown = text), markdown);
      await panel.ready();
    },
  });
}

/** Any change notice makes a page repeat the reads that failed, which takes away their "Try again" buttons. */
export function blockNotices(page) {
  return page.route('**/review-kit/changes*', (route) => route.abort());
}

/** Gives a suite a site and a browser. A panel with a `sessionId` gets the host. */
export function usePages(test) {
  const newContext = useBrowser(test);
  const pages = {
    newContext,
    async open({ context, site = pages.site, init, ...options } = {}) {
      const page = await (context ?? (await newContext(options))).newPage();
      if (init) await page.addInitScript(init);
      await page.goto(site.origin);
      return page;
    },
    async panel(properties, options = {}) {
      return mountPanel(
        await pages.open(options),
        properties,
        properties.sessionId && (options.site ?? pages.site).token,
      );
    },
  };
  test.before(async () => (pages.site = await startSite()));
  test.after(() => pages.site?.close());
  return pages;
}
