import { ONE_PASS, prepareOnePass } from './support/one-pass.js';
import { planOf, sizeName } from './support/plans.js';
import { stage } from './support/rig.js';
import { gainRow, interleave } from './support/rows.js';

const CASES = [
  { bytes: 20_000, times: 1.2, samples: 15 },
  { bytes: 200_000, times: 4, samples: 9 },
  { bytes: 2_000_000, times: 20, samples: 5 },
];

/** Runs in the page. Only a frame in which the plan reaches the bottom of the panel counts. */
async function timePanel(sessionId) {
  const start = performance.now();
  const panel = window.bench.mountPanel({ markdown: window.plan, sessionId });
  const bottomOf = (selector) => panel.shadowRoot.querySelector(selector)?.getBoundingClientRect().bottom;
  while (!(await window.bench.afterFrame(() => bottomOf('markdown-view') >= bottomOf('.scroller')))) {
    if (performance.now() - start > 60_000) throw new Error('The plan never filled the panel');
  }
  return performance.now() - start;
}

export default async function* (rig) {
  for (const { bytes, times, samples } of CASES) {
    const plan = planOf(bytes);
    const medians = await interleave(
      samples,
      () =>
        rig.withPage(async (page, sessionId) => {
          await stage(page, plan);
          return page.evaluate(timePanel, sessionId);
        }),
      () => rig.withPage(async (page) => (await prepareOnePass(page, plan))()),
    );
    yield gainRow(`First screen, ${sizeName(bytes)} plan`, medians, { against: ONE_PASS, times, word: 'sooner' });
  }
}
