import { killWriters, lossesIn } from '../support/kills.js';
import { scratch } from '../support/paths.js';

const KILLS = 1000;

export default async function* measure() {
  const dataDir = scratch();
  const acknowledged = await killWriters(dataDir, KILLS);
  const { lost, problems } = await lossesIn(dataDir, acknowledged);
  yield {
    work: 'Saves lost in 1,000 kills',
    kit: `${lost.length} lost, ${problems.length} files damaged`,
    baseline: `${acknowledged.length.toLocaleString('en-US')} acknowledged`,
    budget: 'none lost',
    isMet: acknowledged.length >= KILLS && lost.length + problems.length === 0,
  };
}
