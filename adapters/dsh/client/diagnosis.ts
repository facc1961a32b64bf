import type { Diagnosis, Seam } from '../../../host/contract/status.js';
import type { Mount } from './feature.js';
import { CLIENT_FEATURES } from './features.js';
import { navigationSeams } from './seams/navigation.js';
import { pageSeams } from './seams/page.js';
import type { Slots } from './seams/slots.js';

export const SETTINGS_SLOT = 'settings.section';

const features = [...CLIENT_FEATURES.values()];
const slotUses: [name: string, use: string][] = [
  ...features.flatMap(({ needs, uses }) => Object.entries({ ...needs, ...uses })),
  [SETTINGS_SLOT, 'this page'],
];
const reportedSlots = new Set(slotUses.map(([name]) => name));

/** Every slot that the kit may fill. */
export const SLOT_NAMES = new Set([...reportedSlots, ...features.flatMap(({ alternatives = [] }) => alternatives)]);

function slotSeam(slots: Slots, name: string): Seam {
  const uses = slotUses.filter(([slot]) => slot === name).map(([, use]) => use);
  return { name, found: slots.has(name), detail: `slot for ${uses.join(', ')}` };
}

/** What this page has and lacks, and the features that are off for it. */
export function diagnose({ ctx, slots }: Mount): Diagnosis {
  const off: Diagnosis['off'] = {};
  for (const [id, { needs }] of CLIENT_FEATURES) {
    const seam = Object.keys(needs).find((name) => !slots.has(name));
    if (seam) off[id] = { kind: 'seam-missing', seam };
  }
  const seams = [
    ...navigationSeams(ctx),
    ...[...reportedSlots].map((name) => slotSeam(slots, name)),
    ...pageSeams(slots),
  ];
  return { seams, off, problems: [...slots.problems] };
}
