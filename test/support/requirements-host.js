import { safeJson } from '../../host/contract/quote.ts';
import { testHost } from './host.js';

/** A host with the requirements record, in a runtime whose sessions the test plays. Pass `logs` again to restart it. */
export function requirementsHost({ logs = new Map(), ...options } = {}) {
  const informers = [];
  const forkListeners = [];
  const ignore = () => () => {};
  const known = { keepInformed: (note) => (informers.push(note), () => {}) };
  const sessions = {
    loaded: (sessionId) => logs.get(sessionId),
    stored: async () => undefined,
    existing: async (sessionIds) => sessionIds,
    onFork: (listener) => (forkListeners.push(listener), () => {}),
    ...{ onEntry: ignore, onIdle: ignore, isRunning: () => false, title: async () => undefined },
  };
  const guidance = new Proxy(known, { get: (_, name) => known[name] ?? ignore });
  const rig = testHost({ ports: { sessions, guidance }, print: { browser: false }, ...options });
  const { run } = rig.host.tools.find(({ name }) => name === 'mood_requirements');

  function session(sessionId = `session-${crypto.randomUUID()}`) {
    if (!logs.has(sessionId)) logs.set(sessionId, { isChildAgent: false, project: '', entries: [] });
    const { entries } = logs.get(sessionId);
    /** What the agent can see. */
    const context = { notes: [], results: [] };
    const log = (entry) => entries.push({ ...entry, seq: entries.length, time: Date.now() });
    const message = (author, text, more) =>
      log({
        type: 'message',
        message: { id: crypto.randomUUID(), author, text, images: [], attachments: [], ...more },
      });
    const view = () => rig.get('requirements', { sessionId });
    const item = async (text) => (await view()).items.find((each) => each.text === text);
    const post = (action, body) => rig.post(`requirements/${action}`, { sessionId, ...body });

    async function tool(input) {
      const result = await run(input, sessionId);
      context.results.push(safeJson(result));
      return result;
    }

    return {
      ...{ sessionId, log, message, view, item, post, tool },
      /** Ends any turn, and starts the next with a message of the person's. */
      say(text) {
        const turn = entries.findLast(({ type }) => type === 'turn-start')?.turn ?? 0;
        if (turn > 0 && entries.at(-1).type !== 'turn-end') log({ type: 'turn-end', isComplete: true });
        log({ type: 'turn-start', turn: turn + 1 });
        message('person', text);
      },
      /** Asks questions, given as `{ [text]: answer }`. An answer is typed text, or a list of the labels chosen. */
      ask(given, { isPlanReview = false } = {}) {
        const callId = crypto.randomUUID();
        const questions = Object.keys(given).map((text, index) => ({ id: `q${index}`, text, details: '' }));
        const answers = Object.values(given).map((answer, index) => ({
          id: `q${index}`,
          ...(Array.isArray(answer) ? { selected: answer } : { selected: [], custom: answer }),
        }));
        log({ type: 'question', callId, questions, isPlanReview });
        log({ type: 'question-end', callId, end: 'answered', answeredIds: answers.map(({ id }) => id), answers });
      },
      async record(requirements) {
        const { revision, sourceVersion } = await run({ action: 'read' }, sessionId);
        return tool({ action: 'record', expectedRevision: revision, sourceVersion, requirements });
      },
      /** Has the person act on the item with these words. */
      act: async (action, text, more) => post(action, { item: await item(text), ...more }),
      /** The text of the note that the agent's next step is given, if any. */
      step() {
        const memory = {
          lastNote: (heading) => context.notes.findLast((text) => text.startsWith(heading)),
          hasResult: (wanted) => context.results.some((text) => text.includes(wanted)),
        };
        const notes = informers.map((inform) => inform(sessionId, memory)?.text ?? '');
        const note = notes.find((text) => text.startsWith('# Your recorded requirements'));
        if (note) context.notes.push(note);
        return note;
      },
      compact: () => Object.assign(context, { notes: [], results: [] }),
      /** A new session that shares the turns before this one. */
      branchBefore(turn) {
        const cut = entries.findIndex((entry) => entry.type === 'turn-start' && entry.turn === turn);
        const childId = `session-${crypto.randomUUID()}`;
        logs.set(childId, { isChildAgent: false, project: '', entries: entries.slice(0, cut) });
        for (const listener of forkListeners) listener(sessionId, childId);
        return session(childId);
      },
    };
  }

  return { ...rig, logs, session };
}

/** Gives a suite a function that starts such a host, and closes each after its test. */
export function useRequirementsHosts(test) {
  const hosts = [];
  test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));
  return (options) => {
    const rig = requirementsHost(options);
    hosts.push(rig.host);
    return rig;
  };
}
