import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { testHost } from './host.js';

/** A host with memory, in a runtime whose sessions and steps the test plays. `workspaces` can be changed. */
export function memoryHost(options = {}) {
  const sessions = new FedSessions();
  const informers = [];
  const workspaces = [];
  const ignore = () => () => {};
  const guidance = new Proxy(
    { keepInformed: (note, more) => (informers.push({ note, ...more }), () => {}) },
    { get: (known, name) => known[name] ?? ignore },
  );
  const ports = { sessions: sessions.port, guidance, workspaces: { roots: () => workspaces, sessionDirectory() {} } };
  const rig = testHost({ ports, print: { browser: false }, ...options });

  function sessionIn(folder) {
    const sessionId = `session-${crypto.randomUUID()}`;
    sessions.enter(sessionId, 1, folder);
    const state = () => rig.get('memory-candidates', { sessionId });
    const act = (action, reviewId) => rig.post(`memory-candidates/${action}`, { sessionId, reviewId });
    return {
      sessionId,
      state,
      act,
      remember: (text) => rig.host.commands.find(({ name }) => name === 'remember').run(` ${text}`, sessionId),
      tool: (input) => rig.host.tools.find(({ name }) => name === 'session_memory').run(input, sessionId),
      undo: async () => act('undo', (await state()).receipt.reviewId),
      /** Writes all of the open offer. `changes` are by index. */
      async writeAll(changes = {}) {
        const { reviewId, candidates } = (await state()).offer;
        const chosen = candidates.map(({ text }, index) => ({ index, text, isEverywhere: false, ...changes[index] }));
        return rig.post('memory-candidates/answer', { sessionId, reviewId, chosen });
      },
    };
  }

  return {
    ...rig,
    workspaces,
    sessionIn,
    /** The memories that the first step of a new session in a folder is given, in their order. */
    async givenIn(folder) {
      const { sessionId } = sessionIn(folder);
      const { note, prepare } = informers.find(({ withChildAgents }) => withChildAgents);
      await prepare(sessionId, sessionId);
      return note(sessionId, { lastNote() {} })?.text.match(/(?<=^- ).*/gm) ?? [];
    },
    warnings: async () => (await rig.get('memories')).warnings,
  };
}

/** Gives a suite a function that starts such a host, and closes each after its test. */
export function useMemoryHosts(test) {
  const hosts = [];
  test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));
  return (options) => {
    const rig = memoryHost(options);
    hosts.push(rig.host);
    return rig;
  };
}
