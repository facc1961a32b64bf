import { editAt, revise } from './support/plans.js';
import { proseOf } from './support/prose.js';
import { stage } from './support/rig.js';
import { growthRow, interleave } from './support/rows.js';

const BOX = 'width: 900px; height: 760px; overflow: auto';
const REVISIONS = {
  'a tenth of the lines edited': revise,
  'three edits far apart': (plan) => editAt(plan, [0, 0.5, 1]),
  'one edit, at the end': (plan) => editAt(plan, [1]),
};

/** Runs in the page. A frame counts once the changes reach the bottom of the box or, if they are too few, all show. */
async function timeView([boxStyle, editCount]) {
  const start = performance.now();
  const box = Object.assign(document.createElement('div'), { style: boxStyle });
  const view = box.appendChild(Object.assign(document.createElement('markdown-diff'), window.plan));
  document.querySelector('main').append(box);
  await window.bench.untilFrame(() => window.showsChanges(view, box, editCount));
  return performance.now() - start;
}

/** The same, from a press on Changes in a panel that has only just been given its second round. */
async function timePanel([, editCount]) {
  const { bench, panel } = window;
  const find = (selector) => panel.shadowRoot.querySelector(selector);
  panel.markdown = window.plan.markdown;
  await bench.untilFrame(() => find('.views button:last-child'));
  const start = performance.now();
  find('.views button:last-child').click();
  await bench.untilFrame(() => window.showsChanges(find('markdown-diff'), find('.scroller'), editCount));
  return performance.now() - start;
}

/** From a press on Changes, once the second round has been shown, until all of them are there. */
async function timeAll() {
  const { bench, panel } = window;
  panel.markdown = window.plan.markdown;
  await panel.renderComplete;
  await bench.afterFrame();
  const start = performance.now();
  panel.shadowRoot.querySelector('.views button:last-child').click();
  await panel.renderComplete;
  await bench.afterFrame();
  if (!panel.shadowRoot.querySelector('markdown-diff').changeCount) throw new Error('No change is shown');
  return performance.now() - start;
}

/** Runs in the page. */
function showsChanges(view, box, editCount) {
  const shown = view?.shadowRoot?.querySelectorAll('.changed').length;
  return shown > 0 && (shown >= editCount || view.getBoundingClientRect().bottom >= box.getBoundingClientRect().bottom);
}

function showFirstRound(page, markdown, sessionId) {
  return page.evaluate(
    async (properties) => {
      window.panel = window.bench.mountPanel(properties);
      await window.panel.renderComplete;
    },
    { markdown, sessionId },
  );
}

export default async function* (rig) {
  const measure = (bytes, edit, time) => (sample) =>
    rig.withPage(async (page, sessionId) => {
      const previous = proseOf(bytes, sample);
      const markdown = edit(previous);
      const editCount = markdown.split('with its owner.').length - 1 || Infinity;
      if (time !== timeView) await showFirstRound(page, previous, sessionId);
      await page.evaluate(`window.showsChanges = ${showsChanges}`);
      await stage(page, { previous, markdown });
      return page.evaluate(time, [BOX, editCount]);
    });
  const terms = { against: '100 KB', times: 3 };
  for (const [name, edit] of Object.entries(REVISIONS)) {
    const medians = await interleave(7, measure(1_000_000, edit, timeView), measure(100_000, edit, timeView));
    yield growthRow(`First screen of Changes, 1 MB plan, ${name}`, medians, terms);
  }
  const inPanel = await interleave(3, measure(1_000_000, revise, timePanel), measure(100_000, revise, timePanel));
  yield growthRow('First screen of Changes, 1 MB plan, a tenth of the lines edited, in the panel', inPanel, terms);
  const all = await interleave(3, measure(1_000_000, revise, timeAll), measure(100_000, revise, timeAll));
  yield growthRow('All of Changes, 1 MB plan, a tenth of the lines edited, in the panel', all, { ...terms, times: 12 });
}
