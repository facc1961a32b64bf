import * as v from 'valibot';
import type { RecordKind } from '../contract/settings/gone-sessions.js';
import type { Problem } from '../contract/wording/problems.js';

/** What the stores of one host share. */
export interface Storage {
  dataDir: string;
  /** Shows a problem in Settings. One with a subject replaces the last about that subject. */
  report: (problem: Problem, subject?: string) => void;
  /** Takes back the problem about a subject. */
  withdraw?: (subject: string) => void;
  /** Told of each store of sessions' records. */
  enrol?: (records: SessionRecords) => void;
  /** Told of each repair of a damaged record, which no caller waits for. It never rejects. */
  onRepair?: (repair: Promise<unknown>) => void;
}

export interface SessionRecord {
  kind: RecordKind;
  sessionId: string;
  changedAt(): Promise<number>;
  delete(): Promise<unknown>;
}

/** The records of a store that belong to sessions. */
export interface SessionRecords {
  list(): Promise<SessionRecord[]>;
  /** Deletes a record that `list` cannot name, because its file is named by a hash of the session's id. */
  deleteUnlisted?(sessionId: string): Promise<unknown>;
}

/** Reads one version of a format, and gives the same data in the next. */
export interface Migration {
  schema: v.GenericSchema;
  upgrade: (older: unknown) => unknown;
}

export function migration<Older>(
  schema: v.GenericSchema<unknown, Older>,
  upgrade: (older: Older) => unknown,
): Migration {
  return { schema, upgrade: (older) => upgrade(v.parse(schema, older)) };
}

export interface Collection<Data> {
  /** The folder under the data directory. */
  name: string;
  /** The format this release writes. A record with a higher one is refused and left untouched. */
  version: number;
  schema: v.GenericSchema<unknown, Data>;
  /** By the version that each one reads. The file changes only when its record is next saved. */
  migrations?: Record<number, Migration>;
  /**
   * What stands in for a damaged record, given its data if the file is JSON, and the part before the damage
   * in any case. A record that spends, sends or permits
   * must answer with one that does none of these. By default, the items of its lists that are whole are kept.
   */
  salvage?: (damaged: unknown, id: string | undefined, readable: unknown) => Data | undefined;
  /** For a record with one list of objects that all begin with one key. Its items are then found after damage too. */
  onlyList?: { name: string; firstKey: string };
  /** Its records are all read at each step of an agent, so each stays in memory, whatever its size. */
  isReadOften?: boolean;
  /** Whose record it is, if a session's: `'id'` where the record's id is the session's. */
  session?: 'id' | ((data: Data) => string);
  /** What Settings calls a deleted session's record. By default, the session's state. */
  shownAs?: RecordKind;
}
