import type { Diagnosis } from '../../../host/contract/status.js';
import { CLIENT_FEATURES } from './features.js';
import type { Slots } from './seams/slots.js';

export const SETTINGS_SLOT = 'settings.section';

const features = [...CLIENT_FEATURES.values()];

/** The slots whose absence costs something. */
export const REPORTED_SLOTS = new Set([
  ...features.flatMap(({ needs, uses = [] }) => [...needs, ...uses]),
  SETTINGS_SLOT,
]);

/** Every slot that the kit may fill. */
export const SLOT_NAMES = new Set([...REPORTED_SLOTS, ...features.flatMap(({ alternatives = [] }) => alternatives)]);

/** The features that lack a slot in this page. */
export function offInPage(slots: Slots): Diagnosis['off'] {
  const off: Diagnosis['off'] = {};
  for (const [id, { needs }] of CLIENT_FEATURES) {
    const seam = needs.find((name) => !slots.has(name));
    if (seam) off[id] = { kind: 'seam-missing', seam };
  }
  return off;
}
