import type { Merged } from './feature.js';
import { FEATURES, type DeclaredFeature } from './features.js';
import type { Words } from './wording/words.js';

/** The key of a feature's switch. */
export type FeatureId = DeclaredFeature['id'];

/** The key of a further switch that belongs to a feature. */
export type OptionId = keyof Merged<DeclaredFeature['options']>;

/** A switch for each feature, and the features' options. */
export type Settings = Record<FeatureId | OptionId, boolean>;

export const FEATURE_IDS: readonly FeatureId[] = /* @__PURE__ */ featureIds();
export const DEFAULT_SETTINGS: Readonly<Settings> = /* @__PURE__ */ defaultSettings();

function featureIds(): FeatureId[] {
  return Object.values(FEATURES).map(({ id }) => id);
}

function defaultSettings(): Settings {
  const switches = Object.values(FEATURES).map(({ id, options }) => ({ [id]: true, ...options }));
  return Object.assign({}, ...switches) as Settings;
}

export type OffReason =
  | { kind: 'switched-off' }
  /** The stored settings could not be read, so nobody knows whether the person wanted it. */
  | { kind: 'undecided' }
  | { kind: 'original-installed'; packageName: string }
  | { kind: 'seam-missing'; seam: string }
  /** A chat application gave `createChat` none of these functions. */
  | { kind: 'left-out'; names: string[] };

/** Whether a feature is off for want of something, which no switch can mend. */
export function isLacking(off: OffReason | undefined): off is OffReason & { kind: 'seam-missing' | 'left-out' } {
  return off?.kind === 'seam-missing' || off?.kind === 'left-out';
}

/** One point at which the kit meets its runtime. */
export interface Seam {
  name: string;
  found: boolean;
  /** Which variant was found, or what its absence costs. */
  detail: string;
  /** The detail in each language. */
  words?: Words | undefined;
}

export function seamOf(name: string, found: boolean, words: Words): Seam {
  return { name, found, detail: words.en, words };
}

/** What an adapter knows of its runtime. */
export interface Diagnosis {
  seams: Seam[];
  /** Features that are off, and why. */
  off: Partial<Record<FeatureId, OffReason>>;
  /** Damaged files, ignored configuration and failed writes. */
  problems: string[];
  /** By the text of a problem, what a person reads of it. */
  problemWords?: Record<string, Words> | undefined;
}

/** A file in the data folder that is kept but not used. */
export interface KeptFile {
  kind: 'damaged' | 'merged' | 'unused-copy';
  file: string;
}

const KEPT_FILE_PROBLEMS: Record<KeptFile['kind'], string> = {
  damaged: 'A damaged file was set aside as',
  merged: 'A conflicted copy was merged, and set aside as',
  'unused-copy': 'A copy of a record is not used:',
};

export function describeKeptFile({ kind, file }: KeptFile): string {
  return `${KEPT_FILE_PROBLEMS[kind]} ${file}`;
}

export interface Status extends Diagnosis {
  settings: Settings;
  /** The options that do nothing in this runtime. Settings leaves them out. */
  unusedOptions?: OptionId[] | undefined;
  /** The files that await the person's attention. Each is also among the problems. */
  keptFiles?: KeptFile[] | undefined;
}

/** Adds what another part of the kit found. The first reason given for a feature stands. */
export function withDiagnosis<Known extends Diagnosis>(status: Known, more: Diagnosis | undefined): Known {
  if (!more) return status;
  return {
    ...status,
    seams: [...status.seams, ...more.seams],
    off: { ...more.off, ...status.off },
    problems: [...status.problems, ...more.problems],
    ...(more.problemWords && { problemWords: { ...status.problemWords, ...more.problemWords } }),
  };
}
