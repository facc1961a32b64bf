import type { OngoingWork } from '../contract/branches/index.js';
import type { Sessions } from '../sessions/index.js';
import type { BranchPort } from './port.js';

/** What a session still does in the folder that its branch will share. */
export interface Activity {
  isRunning: boolean;
  background: OngoingWork | undefined;
}

export function activityOf(sessions: Sessions, runtime: BranchPort, sessionId: string): Activity {
  const conversation = sessions.loaded(sessionId);
  // An agent counts as running for a moment after its last turn, while the runtime saves.
  const isDone = conversation?.turns.at(-1)?.hasEnded && conversation.queued.size === 0;
  return { isRunning: sessions.isRunning(sessionId) && !isDone, background: runtime.backgroundWork?.(sessionId) };
}
