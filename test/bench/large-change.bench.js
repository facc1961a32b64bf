import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reviewSite } from '../support/change-panel.js';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { startSite } from '../support/page.js';
import { root } from '../support/paths.js';
import { stage } from './support/rig.js';
import { growthRow, interleave } from './support/rows.js';

const SAMPLES = 9;
const FILE_LINES = 200;
/** Every fourth line is edited, which is 50 removed and 50 added lines a file. */
const EDIT_EVERY = 4;
const CODE = readFileSync(join(root, 'elements/markdown/compare/relocate.ts'), 'utf8').split('\n').slice(0, FILE_LINES);

function filesOf(count, isEdited) {
  const entries = Array.from({ length: count }, (_, file) => {
    const edit = (line, index) =>
      index % EDIT_EVERY ? line : `${line} // ${file}.${index} ${isEdited ? 'new' : 'old'}`;
    const path = `src/part-${String(Math.floor(file / 20)).padStart(2, '0')}/file-${String(file).padStart(3, '0')}.ts`;
    return [path, `${CODE.map(edit).join('\n')}\n`];
  });
  return Object.fromEntries(entries);
}

/** Runs in the page. Only a frame in which rows of code reach the bottom of the list, beside the tree, counts. */
async function timePanel(sessionId) {
  const start = performance.now();
  const provider = Object.assign(document.createElement('review-kit-provider'), {
    client: new window.kit.HostClient(),
  });
  const panel = provider.appendChild(
    Object.assign(document.createElement('change-review-panel'), { sessionId, scope: 1 }),
  );
  document.querySelector('main').append(provider);
  const find = (selector) => panel.shadowRoot.querySelector(selector);
  await window.bench.untilFrame(() => {
    const lastLine = [...(find('code-diff')?.shadowRoot.querySelectorAll('.gutter') ?? [])].at(-1);
    const isFull = lastLine?.getBoundingClientRect().bottom >= find('.scroller').getBoundingClientRect().bottom;
    return isFull && find('[role="treeitem"]') !== null;
  });
  return performance.now() - start;
}

export default async function* (rig) {
  const site = await startSite();
  /** Each sample has a new host and store, in which the turn has just ended. */
  const timeChange = (count) => async () => {
    const review = await reviewSite(site, { files: filesOf(count, false) });
    try {
      const edited = Object.entries(filesOf(count, true));
      await review.session.turn((agent) =>
        agent.shell((folder) => edited.forEach((file) => writeFileIn(folder, ...file))),
      );
      // The turn's row asks for this, and has the button that opens the panel.
      const { turns } = await review.get('change-review', { sessionId: review.session.id });
      if (turns[0].files !== count || turns[0].added + turns[0].removed !== count * 100)
        throw new Error(`The change is not the one to be measured: ${JSON.stringify(turns)}`);
      return await rig.withPage(async (page) => {
        await stage(page, '');
        return page.evaluate(timePanel, review.session.id);
      }, review.origin);
    } finally {
      await review.close();
    }
  };
  try {
    const times = await interleave(SAMPLES, timeChange(500), timeChange(5));
    yield growthRow('First screen of a change of 500 files and 50,000 lines', times, { against: '5 files', times: 2 });
  } finally {
    await site.close();
  }
}
