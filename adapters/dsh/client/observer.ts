import type { ReactNode } from 'react';
import type { Mount } from './mount.js';

export function mountObserver(_mount: Mount): (() => void)[] {
  return [];
}

/** Shown under the feature's switch in Settings. */
export function ObserverOptions(): ReactNode {
  return null;
}
