import { nextIdle } from '../../foundation/scheduling.js';
import { screenOf } from './screenful.js';

/** What plans are commonly made of, in pieces that each take a few milliseconds the first time. */
const SAMPLES = [
  '# Plan\n\nOne line,\nand another.\n\n## 步骤\n',
  'Run `a_b` with **care** and *speed*, ~~not~~ &amp; \\* <b>this</b>. **注意：**见 [the notes](https://example.com/a "b") or [a file](a/b.md).\n',
  '- [ ] One\n  - two_three www.example.com\n\n1. **Four**\n\n> Five [six]\n\n---\n\n[six]: #seven\n',
  '| A | B |\n|---|--:|\n| `c` | d |\n',
  '```ts\n// One\nexport const two = three("four", 5);\n```\n\n```sh\nnpm test\n```\n',
];
/** A page that is never idle is left alone. */
const NO_TIMEOUT = 0;

/** Shows a sample where nobody can see or reach it, and takes it away before the browser does anything else. */
async function rehearse(markdown: string): Promise<void> {
  const stage = document.createElement('div');
  stage.style.cssText = 'position: fixed; top: 0; width: 600px; height: 0; contain: strict; visibility: hidden';
  const view = Object.assign(document.createElement('markdown-view'), { markdown });
  stage.attachShadow({ mode: 'closed' }).append(view);
  document.documentElement.append(stage);
  try {
    // A text this short is complete without leaving the task.
    await view.renderComplete;
    screenOf(view, markdown).lacks(0, false);
  } finally {
    stage.remove();
  }
}

/**
 * A first screen costs several times more while the browser has yet to compile the parser and the sanitiser, read the
 * style sheets and find the fonts. So all that is done once while the page is idle. Nothing is fetched or kept.
 */
export async function warmUp(): Promise<void> {
  for (const sample of SAMPLES) {
    await nextIdle(NO_TIMEOUT);
    await rehearse(sample);
  }
}
