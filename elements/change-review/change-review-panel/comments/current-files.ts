import type { ChangedFile, ChangeSet } from '../../../../host/contract/change-review/index.js';
import type { PathState } from '../../../../host/contract/checkpoints/states.js';
import type { Anchor } from '../../../../host/contract/feedback/comments.js';
import { fingerprint } from '../../../../host/contract/text.js';
import type { SubjectDocument, Version } from '../../../feedback/subject.js';
import { contentVersionOf } from '../source/contents.js';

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
  readonly documents: SubjectDocument[];

  readonly #byPath = new Map<string, CurrentFile>();
  readonly #byFormerPath = new Map<string, CurrentFile>();
  readonly #addedByContent = new Map<string, CurrentFile>();

  /** `recent` knows of renames that the session as a whole does not, such as that of a file which it added. */
  constructor(session: ChangeSet, recent: readonly ChangedFile[] = []) {
    for (const { path, before, after } of [...session.files, ...session.skipped, ...(session.undone ?? [])]) {
      const file = { path, state: after, order: this.#byPath.size };
      this.#byPath.set(path, file);
      if (before.kind === 'absent' && after.kind === 'file' && after.size > 0)
        this.#addedByContent.set(after.hash, file);
    }
    for (const { path, formerPath } of [...session.files, ...recent]) {
      const file = this.#byPath.get(path);
      if (file && formerPath !== undefined) this.#byFormerPath.set(formerPath, file);
    }
    this.documents = [...this.#byPath.values()].map(({ path, state }) => ({
      ref: { path },
      version: wholeVersionOf(state),
    }));
    this.id = fingerprint(JSON.stringify([this.documents, [...this.#byFormerPath.keys()]]));
  }

  /** The file that a comment is about, under the name that it has now. Undefined if no change to it is known. */
  find({ document, version }: Anchor): CurrentFile | undefined {
    const path = document?.path ?? '';
    const named = this.#byPath.get(path);
    if (named && named.state.kind !== 'absent') return named;
    const moved = document?.side === 'after' && named ? this.#addedByContent.get(version) : undefined;
    return this.#byFormerPath.get(path) ?? moved ?? named;
  }
}
