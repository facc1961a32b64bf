import { buildSync } from 'esbuild';
import { root } from '../../support/paths.js';
import { stage } from './rig.js';

export const ONE_PASS = 'marked + DOMPurify';

/** The box that the panel gives its document at the bench's viewport. */
export const DOCUMENT_BOX =
  'width: 682px; height: 590px; padding: 16px 36px; box-sizing: border-box; overflow: hidden auto';

const [{ text: script }] = buildSync({
  stdin: {
    contents: `import DOMPurify from 'dompurify'; import { marked } from 'marked';
      window.renderInOnePass = (text) => DOMPurify.sanitize(marked.parse(text), { RETURN_DOM_FRAGMENT: true });`,
    resolveDir: root,
  },
  bundle: true,
  minify: true,
  write: false,
}).outputFiles;

/** Runs in the page. Real prose has pictures from other hosts, which the baseline would ask for. */
function forbidFetching() {
  const policy = { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" };
  document.head.append(Object.assign(document.createElement('meta'), policy));
}

/** Runs in the page. Lays out each text once, as the kit does in idle time. */
function rehearse(texts) {
  for (const text of texts) {
    const box = document.body.appendChild(document.createElement('div'));
    box.append(window.renderInOnePass(text));
    box.getBoundingClientRect();
    box.remove();
  }
}

/** Readies a page for the baseline. The function returned renders the plan, and gives the time to its painted frame. */
export async function prepareOnePass(page, plan, rehearsed = []) {
  await page.addScriptTag({ content: script });
  await page.evaluate(forbidFetching);
  await page.evaluate(rehearse, rehearsed);
  await stage(page, plan);
  return () =>
    page.evaluate(async (style) => {
      const start = performance.now();
      const box = Object.assign(document.createElement('div'), { style });
      box.append(window.renderInOnePass(window.plan));
      document.querySelector('main').append(box);
      await window.bench.afterFrame();
      return performance.now() - start;
    }, DOCUMENT_BOX);
}

export function longestTaskInOnePass(rig, plan) {
  return rig.withPage(async (page) => rig.longestTask(page, await prepareOnePass(page, plan)));
}
