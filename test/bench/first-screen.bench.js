import { SAMPLES as REHEARSED } from '../../elements/markdown/markdown-view/warm-up.ts';
import { DOCUMENT_BOX, ONE_PASS, prepareOnePass } from './support/one-pass.js';
import { sizeName } from './support/plans.js';
import { proseOf } from './support/prose.js';
import { stage } from './support/rig.js';
import { gainRow, interleave } from './support/rows.js';

const CASES = [
  { bytes: 20_000, times: 2, samples: 15 },
  { bytes: 200_000, times: 6, samples: 9 },
  { bytes: 2_000_000, times: 30, samples: 7 },
];

/** Runs in the page. Only a frame in which the plan reaches the bottom of the box counts. */
async function timeView(boxStyle) {
  const start = performance.now();
  const box = Object.assign(document.createElement('div'), { style: boxStyle });
  const view = box.appendChild(Object.assign(document.createElement('markdown-view'), { markdown: window.plan }));
  document.querySelector('main').append(box);
  await window.bench.untilFrame(() => view.getBoundingClientRect().bottom >= box.getBoundingClientRect().bottom);
  return performance.now() - start;
}

/** The same, with the whole review panel around the plan. */
async function timePanel(sessionId) {
  const start = performance.now();
  const panel = window.bench.mountPanel({ markdown: window.plan, sessionId });
  const bottomOf = (selector) => panel.shadowRoot.querySelector(selector)?.getBoundingClientRect().bottom;
  await window.bench.untilFrame(() => bottomOf('markdown-view') >= bottomOf('.scroller'));
  return performance.now() - start;
}

/** Runs in the page. The kit then never rehearses, as when a plan comes with the script that shows it. */
function withholdIdleTime() {
  window.requestIdleCallback = () => 0;
}

export default async function* (rig) {
  for (const { bytes, times, samples } of CASES) {
    const timeKit = (time, argument, init) => (sample) => {
      const use = async (page, sessionId) => {
        await stage(page, proseOf(bytes, sample));
        return page.evaluate(time, argument ?? sessionId);
      };
      return rig.withPage(use, undefined, init);
    };
    const timeBaseline = (rehearsed) => (sample) =>
      rig.withPage(async (page) => (await prepareOnePass(page, proseOf(bytes, sample), rehearsed))());
    const [view, panel, coldView, baseline, rehearsedBaseline] = await interleave(
      samples,
      timeKit(timeView, DOCUMENT_BOX),
      timeKit(timePanel),
      timeKit(timeView, DOCUMENT_BOX, withholdIdleTime),
      timeBaseline([]),
      timeBaseline(REHEARSED),
    );
    const [work, terms] = [`First screen, ${sizeName(bytes)} plan`, { against: ONE_PASS, word: 'sooner' }];
    yield gainRow(work, [view, baseline], { ...terms, times });
    yield gainRow(`${work}, with the whole panel`, [panel, baseline], terms);
    yield gainRow(`${work}, both sides rehearsed`, [view, rehearsedBaseline], terms);
    yield gainRow(`${work}, neither side rehearsed`, [coldView, baseline], terms);
  }
}
