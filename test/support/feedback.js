import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { createAnchor, SourceText } from '../../elements/markdown/compare/anchor.ts';
import { testHost } from './host.js';

/** A host whose runtime keeps each message that it is sent, or refuses it with `runtime.refusal`. */
export function messageHost(options = {}) {
  const sessions = new FedSessions();
  const runtime = { messages: [], refusal: undefined };
  const messages = {
    hasReceived: async (sessionId, requestId) =>
      runtime.messages.some((message) => message.sessionId === sessionId && message.requestId === requestId),
    async send(sessionId, prompt) {
      if (runtime.refusal) throw new Error(runtime.refusal);
      runtime.messages.push({ sessionId, ...prompt });
    },
  };
  return {
    ...testHost({ ...options, ports: { sessions: { ...sessions.port, ...options.sessions }, messages } }),
    runtime,
    open: (sessionId) => sessions.enter(sessionId, 1),
    textsTo: (sessionId) =>
      runtime.messages.filter((message) => message.sessionId === sessionId).map(({ text }) => text),
  };
}

/** A comment on the first copy of some words in a text. */
export function commentOn(source, words, text, { document, kind = 'comment' } = {}) {
  const start = source.indexOf(words);
  const anchor = createAnchor(new SourceText(source), { start, end: start + words.length });
  return { id: crypto.randomUUID(), kind, text, anchor: { ...anchor, ...(document && { document }) } };
}
