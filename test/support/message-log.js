import { testHost } from './host.js';

/** A host over a runtime whose queue and turns a test moves by hand. It refuses a message with `runtime.refusal`. */
export function queueHost(options = {}) {
  const sessions = new Map();
  const listeners = {};
  const runtime = { messages: [], refusal: undefined };
  const listen = (name) => (listener) => {
    listeners[name] = listener;
    return () => {};
  };

  function open(sessionId, entries = []) {
    const log = { isChildAgent: false, project: '', entries };
    function add(happening) {
      const entry = { ...happening, seq: entries.length, time: Date.now() };
      entries.push(entry);
      listeners.entry(sessionId, entry);
    }
    const session = {
      log,
      queue: [],
      isRunning: false,
      enqueue(text, requestId = crypto.randomUUID(), id = crypto.randomUUID()) {
        session.queue.push({ id, text, requestId });
        add({ type: 'queued', messageId: id, requestId });
      },
      withdraw() {
        const message = session.queue.pop();
        add({ type: 'withdrawn', messageId: message.id });
        return message;
      },
      /** Gives the turn under way the first message of the queue, and returns its id. */
      take() {
        const { id, text } = session.queue.shift();
        add({ type: 'message', message: { id, author: 'person', text, images: [], attachments: [] } });
        return id;
      },
      startTurn() {
        session.isRunning = true;
        add({ type: 'turn-start', turn: entries.filter(({ type }) => type === 'turn-start').length + 1 });
        return session.take();
      },
      reply: (text, messageId = crypto.randomUUID()) => add({ type: 'reply', messageId, text }),
      endTurn(isComplete = true) {
        session.isRunning = false;
        add({ type: 'turn-end', isComplete });
      },
      /** As a stop does that leaves the turn open. */
      fallIdle() {
        session.isRunning = false;
        listeners.idle(sessionId);
      },
      converse(prompt, answer, messageId) {
        session.enqueue(prompt);
        session.startTurn();
        session.reply(answer, messageId);
        session.endTurn();
      },
      /** A new session with the log up to the end of a turn. */
      branch(childId, turn) {
        const end = entries.filter(({ type }) => type === 'turn-end')[turn - 1];
        const child = open(childId, entries.slice(0, end.seq + 1));
        listeners.fork(sessionId, childId);
        return child;
      },
    };
    sessions.set(sessionId, session);
    return session;
  }

  const ports = {
    sessions: {
      loaded: (sessionId) => sessions.get(sessionId)?.log,
      stored: async () => undefined,
      title: async () => undefined,
      isRunning: (sessionId) => sessions.get(sessionId)?.isRunning ?? false,
      existing: async (sessionIds) => sessionIds,
      onEntry: listen('entry'),
      onIdle: listen('idle'),
      onFork: listen('fork'),
    },
    messages: {
      hasReceived: async (sessionId, wanted) =>
        sessions.get(sessionId).log.entries.some(({ requestId }) => requestId === wanted),
      async send(sessionId, { text, requestId }) {
        if (runtime.refusal) throw new Error(runtime.refusal);
        runtime.messages.push({ sessionId, text });
        sessions.get(sessionId).enqueue(text, requestId);
      },
    },
  };
  return {
    ...testHost({ ...options, ports }),
    runtime,
    open,
    textsTo: (sessionId) =>
      runtime.messages.filter((message) => message.sessionId === sessionId).map(({ text }) => text),
  };
}
