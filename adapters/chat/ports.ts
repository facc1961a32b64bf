import { resolve } from 'node:path';
import pMap from 'p-map';
import * as v from 'valibot';
import { wholeCharacterCut } from '../../host/contract/text.js';
import type { AgentPort, CheckpointPort, GuidancePort, Ports, SessionPort, WorkspacePort } from '../../host/ports.js';
import { branchPort, messagePort } from './branch-port.js';
import { diagnosisOf } from './diagnosis.js';
import { textOf, userMessage } from './messages.js';
import { observerPort } from './observer-port.js';
import type { Runtime } from './runtime.js';
import { chatMessage } from './shapes.js';

const MAX_TITLE_LENGTH = 80;
/** How many sessions the application is asked for at once. */
const READS_AT_ONCE = 4;

const never = (): (() => void) => () => undefined;

function workspacePort({ application }: Runtime): WorkspacePort {
  const { folder } = application.options;
  return {
    // Where each session has a folder of its own, none may read another's.
    roots: () => (typeof folder === 'string' ? [resolve(folder)] : []),
    sessionDirectory: (sessionId) => application.folderOf(sessionId),
  };
}

function sessionPort({ application, hooks, pool }: Runtime): SessionPort {
  async function having(sessionIds: string[], isWanted: boolean): Promise<string[]> {
    const exists = async (id: string): Promise<boolean> => (await application.read(id)) !== undefined;
    const found = await pMap(sessionIds, exists, { concurrency: READS_AT_ONCE });
    return sessionIds.filter((_id, index) => found[index] === isWanted);
  }

  return {
    // The repository around a folder is most often the application's own, and would join all of them.
    foldersAreProjects: true,
    loaded: (sessionId) => pool.loaded(sessionId)?.log,
    stored: async (sessionId) => (await pool.find(sessionId))?.session.log,
    async refresh(sessionId) {
      if (pool.loaded(sessionId)?.isRunning === false) await pool.find(sessionId);
    },
    async title(sessionId) {
      const { title, messages } = (await application.read(sessionId)) ?? {};
      const first = messages?.find((message) => v.is(chatMessage, message) && message.role === 'user');
      const [opening] = first ? textOf(first).trim().split('\n', 1) : [];
      return title ?? opening?.slice(0, wholeCharacterCut(opening, MAX_TITLE_LENGTH));
    },
    isRunning: (sessionId) => pool.loaded(sessionId)?.isRunning ?? false,
    existing: (sessionIds) => having(sessionIds, true),
    deleted: (sessionIds) => having(sessionIds, false),
    onEntry: hooks.entries.listen,
    onIdle: hooks.idle.listen,
    // The host announces the forks that it asked for, and hears of no other.
    onFork: never,
  };
}

function agentPort({ hooks, pool }: Runtime): AgentPort {
  return {
    canTell: (sessionId) => pool.loaded(sessionId) !== undefined,
    tell(sessionId, note) {
      const session = pool.loaded(sessionId);
      if (!session) throw new Error(`the session ${sessionId} is not loaded`);
      session.tell(note);
      void pool.save(session);
    },
    onQuestionEnded: hooks.outcomes.listen,
  };
}

function guidancePort({ hooks, pool, outbox, asks }: Runtime): GuidancePort {
  return {
    lacksPlanMode: true,
    instruct: (_name, order, text, aboutTool) => hooks.sections.listen({ order, text, aboutTool }),
    keepInformed: (note, options) => hooks.informers.listen({ ...options, note }),
    async prompt(sessionId, { id, summary, text }, when) {
      const session = pool.loaded(sessionId);
      if (when === 'next-step' && session?.isRunning) session.prompt({ id, summary, text });
      else await outbox.post(sessionId, { id, summary, message: userMessage({ text, images: [] }) });
    },
    holdCalls: hooks.holds.listen,
    guard: hooks.guards.listen,
    // No turn starts by itself.
    holdGoal: () => undefined,
    answerOpenQuestions: (sessionId, answer, own) => asks.answerAll(sessionId, answer, own),
  };
}

function checkpointPort({ hooks, pool }: Runtime): CheckpointPort {
  return {
    runtimeFolders: [],
    folderOf(sessionId) {
      const directory = pool.loaded(sessionId)?.folder;
      return directory ? { kind: 'local', directory } : { kind: 'none' };
    },
    backgroundWork: () => ({ jobs: [], hasRunningChild: false }),
    onBackgroundWork: never,
    onOpened: never,
    followCalls: hooks.followers.listen,
    onAsking: hooks.asking.listen,
    holdTurnEnds: hooks.turnEnds.listen,
  };
}

/** Every port that the application's functions allow. */
export function portsOf(runtime: Runtime): Ports {
  const { application } = runtime;
  const diagnosis = diagnosisOf(application);
  const { off } = diagnosis;
  return {
    agent: agentPort(runtime),
    guidance: guidancePort(runtime),
    ...(application.has('folder') && { workspaces: workspacePort(runtime) }),
    ...(application.has('read') && { sessions: sessionPort(runtime) }),
    ...(!off.changeReview && { messages: messagePort(runtime) }),
    ...(!off.branches && { branches: branchPort(runtime) }),
    ...(!off.checkpoints && { checkpoints: checkpointPort(runtime) }),
    ...(!off.observer && { observer: observerPort(runtime) }),
    diagnose: () => diagnosis,
  };
}
