/** Where a session's tools work. */
export type SessionFolder = { kind: 'local'; directory: string } | { kind: 'remote' } | { kind: 'none' };

/** What a session has at work besides its own agent. */
export interface BackgroundWork {
  /** Its own and its children's jobs that can write without passing the gate. */
  jobs: { id: string; command: string }[];
  hasRunningChild: boolean;
}

/** Each `call` is the `identity` that the gate was shown. */
export interface CallFollower {
  /** `isPassive` marks a program that seems only to call tools, each of which stands at the gate by itself. */
  began(call: object, isPassive: boolean): void;
  /** The call waits for this before it changes the file at a real path. Never rejects. */
  beforeWrite(call: object, path: string): Promise<void>;
  /** Also for a call that was refused or stopped before it began. */
  ended(call: object, hasFailed: boolean): void;
}

/** Shows when, and where, agents can change files. Each listening call returns a disposer. */
export interface CheckpointPort {
  /** Where the runtime keeps its own data, which no checkpoint may hold. */
  runtimeFolders: string[];
  /** For a loaded main session. */
  folderOf(sessionId: string): SessionFolder;
  backgroundWork(sessionId: string): BackgroundWork;
  /** Reports that some session's background work may have changed, or that a session was unloaded. */
  onBackgroundWork(listener: () => void): () => void;
  followCalls(follower: CallFollower): () => void;
  /** Reports that a main agent has begun, or ceased, to wait for the person's answer to a question or a plan. */
  onAsking(listener: (sessionId: string, isAsking: boolean) => void): () => void;
  /** Reports a main session that was made or loaded. */
  onOpened(listener: (sessionId: string) => void): () => void;
  /** For a runtime that may exit as soon as a turn is over: the turn's end waits for this, which never rejects. */
  holdTurnEnds?(wait: (sessionId: string) => Promise<void>): () => void;
}
