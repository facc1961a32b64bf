export const FEATURE_IDS = ['planReview', 'branches', 'clarify', 'requirements', 'observer'] as const;
export type FeatureId = (typeof FEATURE_IDS)[number];

/** A switch for each feature, and the features' options. */
export interface Settings extends Record<FeatureId, boolean> {
  /** Also review plans from the runtime's own plan mode. */
  nativePlanReview: boolean;
  /** Whether a new session starts with clarification switched on. */
  clarifyNewSessions: boolean;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  planReview: true,
  nativePlanReview: true,
  branches: true,
  clarify: true,
  clarifyNewSessions: false,
  requirements: true,
  observer: true,
};

export type OffReason =
  | { kind: 'switched-off' }
  | { kind: 'original-installed'; packageName: string }
  | { kind: 'seam-missing'; seam: string };

/** One point at which the kit meets its runtime. */
export interface Seam {
  name: string;
  found: boolean;
  /** Which variant was found, or what its absence costs. */
  detail: string;
}

/** What an adapter knows of its runtime. */
export interface Diagnosis {
  seams: Seam[];
  /** Features that are off, and why. */
  off: Partial<Record<FeatureId, OffReason>>;
  /** Damaged files, ignored configuration and failed writes. */
  problems: string[];
}

export interface Status extends Diagnosis {
  settings: Settings;
}

/** Adds what another part of the kit found. The first reason given for a feature stands. */
export function withDiagnosis(status: Status, more: Diagnosis | undefined): Status {
  if (!more) return status;
  return {
    settings: status.settings,
    seams: [...status.seams, ...more.seams],
    off: { ...more.off, ...status.off },
    problems: [...status.problems, ...more.problems],
  };
}
