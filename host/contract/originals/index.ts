export const IMPORT_KINDS = [
  'planSettings',
  'observerSettings',
  'clarify',
  'requirements',
  'topics',
  'notes',
  'reviews',
  'lessons',
] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

/** What the kit took over from one file of a plugin that it replaces. */
export interface ImportSummary {
  kind: ImportKind;
  /** Relative to the runtime's home. */
  from: string;
  count: number;
  /** Each imported setting with its value. */
  values: string[];
  /** What was left behind, and why. */
  problems: string[];
}
