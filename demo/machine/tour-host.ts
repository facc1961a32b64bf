import { createHost, type Host } from 'dsh-review-kit/host';
import english from '../plans/rate-limits.md';
import englishRevised from '../plans/rate-limits.revised.md';
import chineseRevised from '../plans/rate-limits.revised.zh.md';
import chinese from '../plans/rate-limits.zh.md';
import { KeptFolder, writeFiles } from './disk.js';

const HOME = '/tour';
const PLANS = `${HOME}/plans`;

/** What `serve` gives the tour, for a site that has no server. */
export function startTourHost(): Host {
  new KeptFolder(HOME).restore();
  writeFiles(PLANS, {
    'rate-limits.md': english,
    'rate-limits.revised.md': englishRevised,
    'rate-limits.zh.md': chinese,
    'rate-limits.revised.zh.md': chineseRevised,
  });
  const workspaces = { roots: () => [PLANS], sessionDirectory: () => PLANS };
  return createHost({ dataDir: `${HOME}/data`, admit: () => undefined, ports: { workspaces } });
}
