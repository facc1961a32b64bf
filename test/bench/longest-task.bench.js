import { longestTaskInOnePass, ONE_PASS } from './support/one-pass.js';
import { rewordEveryLine } from './support/plans.js';
import { proseOf } from './support/prose.js';
import { stage } from './support/rig.js';
import { prepareSecondRound } from './support/rounds.js';
import { gainRow, interleave } from './support/rows.js';

/** Runs in the page. The last frames bring the outline. */
async function showWholePlan(sessionId) {
  const panel = window.bench.mountPanel({ markdown: window.plan, sessionId });
  await panel.renderComplete;
  for (let frame = 0; frame < 10; frame++) await window.bench.afterFrame();
  if (panel.shadowRoot.querySelector('.notices .notice')) throw new Error('The panel reports a problem');
}

export default async function* (rig) {
  const options = { against: ONE_PASS, word: 'shorter' };
  const plan = proseOf(2_000_000);
  const opening = await interleave(
    5,
    () =>
      rig.withPage(async (page, sessionId) => {
        await stage(page, plan);
        return rig.longestTask(page, () => page.evaluate(showWholePlan, sessionId));
      }),
    () => longestTaskInOnePass(rig, plan),
  );
  yield gainRow('Longest main-thread task, 2 MB plan', opening, { ...options, times: 15 });

  const before = proseOf(1_000_000);
  const round = { before, after: rewordEveryLine(before), commentCount: 200 };
  const comparing = await interleave(
    3,
    () =>
      rig.withPage(async (page, sessionId) =>
        rig.longestTask(page, await prepareSecondRound(rig, page, sessionId, round)),
      ),
    () => longestTaskInOnePass(rig, round.after),
  );
  yield gainRow('Longest task, round 2 and Changes of a 1 MB plan with every line edited', comparing, options);
}
