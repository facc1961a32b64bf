import type { ImportKind } from '../../contract/originals/index.js';
import type { FeatureId } from '../../contract/status.js';

/** What is imported, or left behind, as a whole. */
export interface ImportItem {
  /** Names it from one start to the next, so that it is imported once. */
  key: string;
  /** For a setting, what Settings shows of it. */
  value?: string;
  /** Must be idempotent, as it runs again after a crash. */
  adopt(): Promise<void>;
}

export type Complain = (problem: string) => void;

/** One kind of data of a plugin that the kit replaces. */
export interface ImportSource {
  kind: ImportKind;
  /** It waits until all of these are active. */
  features: FeatureId[];
  /** It looks sessions up, so it waits until the runtime has started. */
  readsSessions?: boolean;
  /** Where the data can be, relative to the home. The first file that exists supersedes the others. */
  files: string[] | (() => Promise<string[]>);
  /** Whether a file has any of this data. One that has none supersedes no other. */
  holds?: (file: string) => Promise<boolean>;
  /** Rejects if the file as a whole is damaged. */
  read(text: string, complain: Complain): Promise<ImportItem[]>;
}
