import type { ChangeSet } from '../../../../host/contract/change-review/index.js';
import type { PathState } from '../../../../host/contract/checkpoints/states.js';
import type { Anchor } from '../../../../host/contract/feedback/comments.js';
import { fingerprint } from '../../../../host/contract/text.js';
import type { SubjectDocument, Version } from '../../../feedback/subject.js';
import { contentVersionOf } from '../source/contents.js';
import type { Rename } from '../source/renames.js';

/** A path as the session's last turn left it. */
export interface CurrentFile {
  path: string;
  state: PathState;
  /** Its place in the order of the file tree. */
  order: number;
}

/** What a comment on a whole file is about, which includes its mode. */
export function wholeVersionOf(state: PathState): string {
  return state.kind === 'file' ? `${state.hash} ${state.mode}` : contentVersionOf(state);
}

/** Every file that a session has touched, as it is now. Comments count from here, whichever turns are on screen. */
export class CurrentFiles implements Version {
  readonly id: string;
  /** Changes only when a file does. */
  readonly contentId: string;
  readonly documents: SubjectDocument[];

  readonly #byPath = new Map<string, CurrentFile>();
  readonly #byFormerPath = new Map<string, CurrentFile>();

  /** `renames` are oldest first. */
  constructor(session: ChangeSet, renames: readonly Rename[] = []) {
    for (const { path, after } of [...session.files, ...session.skipped, ...(session.undone ?? [])])
      this.#byPath.set(path, { path, state: after, order: this.#byPath.size });
    // From the last one back, so that a chain of renames ends at today's name.
    for (const { path, formerPath } of [...renames, ...session.files].reverse()) {
      const file = this.#named(path);
      if (file && formerPath !== undefined && !this.#byFormerPath.has(formerPath))
        this.#byFormerPath.set(formerPath, file);
    }
    this.documents = [...this.#byPath.values()].map(({ path, state }) => ({
      ref: { path },
      version: wholeVersionOf(state),
    }));
    this.contentId = fingerprint(JSON.stringify(this.documents));
    this.id = fingerprint(JSON.stringify([this.contentId, [...this.#byFormerPath.keys()]]));
  }

  /** The file that a comment is about, under the name that it has now. Undefined if no change to it is known. */
  find({ document }: Anchor): CurrentFile | undefined {
    return this.#named(document?.path ?? '');
  }

  /** A file that has the name now comes before one that had it. */
  #named(path: string): CurrentFile | undefined {
    const named = this.#byPath.get(path);
    return named && named.state.kind !== 'absent' ? named : (this.#byFormerPath.get(path) ?? named);
  }
}
