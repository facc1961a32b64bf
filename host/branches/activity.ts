import type { OngoingWork } from '../contract/branches/index.js';
import type { Sessions } from '../sessions/index.js';
import type { BranchPort } from './port.js';

/** What a session still does in the folder that its branch will share. */
export interface Activity {
  isRunning: boolean;
  background: OngoingWork | undefined;
}

export function activityOf(sessions: Sessions, runtime: BranchPort, sessionId: string): Activity {
  // An agent counts as running for a moment after its last turn, while the runtime saves.
  const isDone = sessions.loaded(sessionId)?.turns.at(-1)?.hasEnded;
  return { isRunning: sessions.isRunning(sessionId) && !isDone, background: runtime.backgroundWork?.(sessionId) };
}
