import { revise } from './support/plans.js';
import { proseOf } from './support/prose.js';
import { prepareSecondRound } from './support/rounds.js';
import { growthRow, interleave } from './support/rows.js';

export default async function* (rig) {
  const measure = (bytes, commentCount) => {
    const before = proseOf(bytes);
    const round = { before, after: revise(before), commentCount };
    return () => rig.withPage(async (page, sessionId) => (await prepareSecondRound(rig, page, sessionId, round))());
  };
  const medians = await interleave(3, measure(1_000_000, 200), measure(100_000, 20));
  yield growthRow('Diff and re-anchor, 1 MB plan with 200 comments', medians, {
    against: '100 KB, 20 comments',
    times: 12,
  });
}
