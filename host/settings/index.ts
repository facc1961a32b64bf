import { KitError } from '../contract/errors.js';
import { routes } from '../contract/settings/routes.js';
import {
  withDiagnosis,
  type Diagnosis,
  type FeatureId,
  type OffReason,
  type Settings,
  type Status,
} from '../contract/status.js';
import { featureOffWords } from '../contract/wording/off.js';
import { keptFileProblem, listProblems } from '../contract/wording/problems.js';
import type { ChangeFeed } from '../http/change-feed.js';
import { serve, type Route } from '../http/route.js';
import type { Storage } from '../storage/collection.js';
import { whyUnwritable } from '../storage/disk.js';
import { KeptFiles } from '../storage/kept-files.js';
import { Switches } from './switches.js';

export interface SettingsFeature {
  routes: Route[];
  status(): Status;
  chosen(): Settings;
  /** The features that are off, and why. */
  off(): Diagnosis['off'];
  whyOff(feature: FeatureId): OffReason | undefined;
  /** Takes these settings, except those that the person has chosen. */
  adopt(settings: Partial<Settings>): Promise<void>;
  /** Throws `FEATURE_OFF` unless the feature is on. */
  require(feature: FeatureId): void;
  close(): Promise<void>;
}

export function createSettings(
  storage: Storage,
  changes: ChangeFeed,
  diagnose: () => Diagnosis,
  unusedOptions?: Status['unusedOptions'],
): SettingsFeature {
  const switches = new Switches(storage);
  const kept = new KeptFiles(storage);

  function status(): Status {
    const chosen = switches.read();
    const keptFiles = kept.list();
    const problems = listProblems([whyUnwritable(storage.dataDir) ?? [], keptFiles.map(keptFileProblem)].flat());
    const extras = { ...(keptFiles.length > 0 && { keptFiles }), ...(unusedOptions && { unusedOptions }) };
    return withDiagnosis({ ...chosen, seams: [], ...problems, ...extras }, diagnose());
  }

  function whyOff(feature: FeatureId): OffReason | undefined {
    return switches.read().off[feature] ?? diagnose().off[feature];
  }

  return {
    routes: serve(routes, {
      status,
      async settings(changed) {
        await switches.choose(changed);
        changes.announce('settings');
        return status();
      },
      'kept-files/dismiss'({ file }) {
        kept.dismiss(file);
        changes.announce('settings');
        changes.announce('memories');
        return status();
      },
    }),
    status,
    chosen: () => switches.read().settings,
    off: () => ({ ...diagnose().off, ...switches.read().off }),
    whyOff,
    async adopt(imported) {
      await switches.adopt(imported);
      changes.announce('settings');
    },
    require(feature) {
      const off = whyOff(feature);
      if (!off) return;
      const params = { reason: 'feature-off', feature, off } as const;
      throw new KitError('FEATURE_OFF', featureOffWords(params).en, { params });
    },
    close: () => switches.idle(),
  };
}
