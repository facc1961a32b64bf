import { withinBudget, type GivenMemory, type Memory } from '../contract/memory/index.js';
import type { FeatureOptions } from '../feature.js';
import type { Memories } from './memories.js';
import { givenIn, isMemoryNote, memoryNote } from './memory-note.js';
import { applyingIn, type Projects } from './projects.js';

export interface Informer {
  given(sessionId: string): Promise<GivenMemory[]>;
  stop(): void;
}

/** Gives every agent, a child too, the memories of its project before each step. */
export function informAgents(
  { ports, sessions, changes, isOn }: FeatureOptions,
  memories: Memories,
  projects: Projects,
  budget: number,
): Informer {
  /** By session, from the preparation of a step until its note. */
  const prepared = new Map<string, Memory[]>();

  async function applyingAt(folder: string): Promise<Memory[]> {
    const settled = await projects.settle(folder);
    return applyingIn(settled.whereabouts.projectOf(folder), settled.memories);
  }

  /** What a child finds out goes to its main session, so that one's project decides. */
  async function prepare(sessionId: string, mainSessionId: string): Promise<void> {
    const conversation = sessions.loaded(mainSessionId) ?? sessions.loaded(sessionId);
    if (isOn()) prepared.set(sessionId, await applyingAt(conversation?.project ?? ''));
  }

  /** A runtime need not prepare, and preparing can fail. */
  function takeApplying(sessionId: string): Memory[] {
    const applying = prepared.get(sessionId);
    prepared.delete(sessionId);
    if (!isOn()) return [];
    return applying ?? memories.inScope(projects.lastProjectOf(sessions.loaded(sessionId)?.project ?? ''));
  }

  const stop = ports.guidance?.keepInformed(
    (sessionId, seen) => memoryNote(withinBudget(takeApplying(sessionId), budget).given, seen),
    { withChildAgents: true, prepare },
  );
  sessions.onNotice((notice) => {
    if (notice.type === 'message' && isMemoryNote(notice.message)) changes.announce('memories-given', notice.sessionId);
  });

  return {
    async given(sessionId) {
      const conversation = await sessions.find(sessionId);
      if (!conversation) return [];
      return givenIn(conversation, withinBudget(await applyingAt(conversation.project), budget).given);
    },
    stop: () => stop?.(),
  };
}
