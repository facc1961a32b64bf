import { rehearse } from '../rehearsal.js';
import { screenOf } from './screenful.js';

/** What plans are commonly made of, in pieces that each take a few milliseconds the first time. */
export const SAMPLES = [
  '# Plan\n\nOne line,\nand another.\n\n## 步骤\n',
  'Run `a_b` with **care** and *speed*, ~~not~~ &amp; \\* <b>this</b>. **注意：**见 [the notes](https://example.com/a "b") or [a file](a/b.md).\n',
  '- [ ] One\n  - two_three www.example.com\n\n1. **Four**\n\n> Five [six]\n\n---\n\n[six]: #seven\n',
  '| A | B |\n|---|--:|\n| `c` | d |\n',
  '```ts\n// One\nexport const two = three("four", 5);\n```\n\n```sh\nnpm test\n```\n',
];

/** Readies the parser, the sanitiser and the view while the page is idle. Texts this short need no Worker. */
export function warmUp(): void {
  for (const markdown of SAMPLES) {
    rehearse(async (stage) => {
      const view = stage.appendChild(Object.assign(document.createElement('markdown-view'), { markdown }));
      await view.renderComplete;
      screenOf(view, markdown).lacks(0, false);
    });
  }
}
