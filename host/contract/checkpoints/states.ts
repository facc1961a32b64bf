/** Why a checkpoint does not hold something that exists. */
export type SkipReason =
  | 'ignored'
  | 'secret'
  | 'dependencies'
  | 'kit-data'
  | 'too-large'
  | 'special'
  | 'unreadable'
  | 'other-mount'
  | 'unstable';

export interface FileState {
  kind: 'file';
  /** The SHA-256 of its bytes, in hex. */
  hash: string;
  size: number;
  /** The permission bits. */
  mode: number;
  /** It is ignored or a secret, and was saved only because one of the agent's tools named it. */
  isPrivate?: true | undefined;
}

/** What stands at a path. Skipped never means absent, and all that is under a skipped folder is skipped too. */
export type PathState =
  | { kind: 'absent' }
  | FileState
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number }
  | { kind: 'skipped'; reason: SkipReason; size?: number | undefined; modifiedAt?: number | undefined };

export interface PathChange {
  /** Relative to the project, with `/`. A byte that is not UTF-8 is the lone surrogate U+DC00 plus that byte. */
  path: string;
  before: PathState;
  after: PathState;
}

/** A stored file, as a page can show it. */
export type FileContent =
  | { kind: 'text'; text: string; encoding: string }
  /** `data` is base64. */
  | { kind: 'picture'; mediaType: string; data: string }
  | { kind: 'binary' }
  /** It has no NUL, but is not UTF-8, or UTF-16 with a byte order mark. It may be GBK or Latin-1. */
  | { kind: 'other-encoding' }
  /** Text past the size that is compared line by line. */
  | { kind: 'oversized' };

export const ABSENT: PathState = { kind: 'absent' };

export function isPrivate(state: PathState | undefined): boolean {
  return state?.kind === 'file' && state.isPrivate === true;
}

function identityOf(state: PathState): unknown[] {
  switch (state.kind) {
    case 'absent':
      return [];
    case 'file':
      return [state.hash, state.mode];
    case 'link':
      return [state.target];
    case 'folder':
      return [state.mode];
    case 'skipped':
      return [state.size, state.modifiedAt];
  }
}

export function isSameState(a: PathState, b: PathState): boolean {
  const other = identityOf(b);
  return a.kind === b.kind && identityOf(a).every((part, index) => part === other[index]);
}
