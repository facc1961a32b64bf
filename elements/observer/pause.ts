import type { ObserverPause, ObserverRecord, ObserverSettings } from '../../host/contract/observer/index.js';
import type { ObserverStrings } from './strings.js';

export function pauseText(pause: ObserverPause, strings: ObserverStrings): string {
  return pause.kind === 'model-gone' ? strings.modelGone(pause.model) : strings.pauses[pause.kind];
}

export function isLost(pause: ObserverPause | undefined, setting: keyof ObserverSettings): boolean {
  return pause?.kind === 'settings-damaged' && pause.lost.some((name) => name === setting);
}

export function isUnread(pause: ObserverPause | undefined, record: ObserverRecord): boolean {
  return pause !== undefined && 'records' in pause && pause.records.includes(record);
}
