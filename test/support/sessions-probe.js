// Runs inside DSH or a double: the kit's own adapter and `Sessions`, with a waiter that the test controls.
import { guidancePort } from '../../adapters/dsh/host/guidance-port.ts';
import { messagePort } from '../../adapters/dsh/host/sessions/message-port.ts';
import { sessionPort } from '../../adapters/dsh/host/sessions/session-port.ts';
import { Sessions } from '../../host/sessions/index.ts';

function countCalls(service, method, count) {
  const original = service[method];
  Object.getPrototypeOf(service)[method] = function (...parameters) {
    count();
    return original.apply(this, parameters);
  };
}

export function startProbe(ctx) {
  const report = console.error;
  const ports = { sessions: sessionPort(ctx, report), messages: messagePort(ctx), guidance: guidancePort(ctx, report) };
  const sessions = new Sessions(ports, report);
  ctx.effect(() => () => sessions.close());
  const reads = { parsed: 0, copied: 0 };
  let waits = [];
  let leave;

  return {
    /** Puts a waiter at the gate, in place of the last. It ignores its signal, as one that hangs would. */
    stand(options) {
      leave?.();
      waits = [];
      leave = sessions.gate.addWaiter({
        name: 'the slow work',
        maxWaitMs: 600_000,
        afterDeadline: 'refuse',
        wait: (call, signal) => new Promise((resolve, reject) => waits.push({ call, signal, resolve, reject })),
        ...options,
      });
    },
    leave: () => leave?.(),
    waits: () =>
      waits.map(({ call, signal }) => ({
        sessionId: call.sessionId,
        isByChild: call.isByChild,
        effect: call.effect.kind,
        isAborted: signal.aborted,
      })),
    release: (index, refusal) => waits[index].resolve(refusal),
    fail: (index, message) => waits[index].reject(new Error(message)),

    send: (sessionId, prompt) => sessions.send(sessionId, prompt),
    isLoaded: (sessionId) => sessions.loaded(sessionId) !== undefined,
    /** Each turn's messages, less the runtime's own. */
    async messages(sessionId) {
      const { turns } = await sessions.read(sessionId);
      return turns.map(({ messages }) =>
        messages.filter(({ kind }) => kind !== 'injected').map(({ kind, text }) => `${kind}: ${text}`),
      );
    },

    /** From now on, counts how often real DSH parses a log's file, and how often it copies a whole log. */
    countReads() {
      countCalls(ctx.get('sessionPersistence'), 'loadStored', () => reads.parsed++);
      countCalls(ctx.get('sessionQuery'), 'readSession', () => reads.copied++);
    },
    reads: () => reads,
  };
}
