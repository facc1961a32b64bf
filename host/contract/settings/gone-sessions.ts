export const RECORD_KINDS = ['plans', 'drafts', 'requirements', 'notes', 'candidates', 'state'] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** A session that its runtime no longer has, and what the kit still keeps of it. */
export interface GoneSession {
  sessionId: string;
  kinds: RecordKind[];
  /** When one of its records last changed. */
  changedAt: number;
}
