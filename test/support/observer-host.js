import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { testHost } from './host.js';
import { eventually } from './suite.js';

export const SESSION = 'session-one';
export const MAIN_MODEL = { provider: 'main', model: 'large' };
export const OTHER_MODEL = { provider: 'other', model: 'small' };

/** An observer port that the test plays. Each item of `replies` is a text, part of a generation, or a function of the call. */
export function playedObserverPort() {
  const calls = [];
  const replies = [];
  const models = [MAIN_MODEL, OTHER_MODEL];
  const listeners = {};
  const on = (name) => (listener) => ((listeners[name] = listener), () => delete listeners[name]);
  const port = {
    onRequest: on('request'),
    onClosed: on('closed'),
    models: async () => models,
    hasModel: async ({ model }) => models.some((known) => known.model === model),
    async generate(call) {
      calls.push(call);
      const next = replies.shift() ?? 'learn: none';
      const reply = typeof next === 'function' ? await next(call) : next;
      return {
        text: '',
        finish: 'stop',
        tokens: { input: 100, cached: 80, output: 10 },
        canLowerEffort: !call.leastEffort,
        ...(typeof reply === 'string' ? { text: reply } : reply),
      };
    },
  };
  return { port, listeners, on, calls, replies, models };
}

/** A host whose observer port is played by the test, with a page listening unless `hasDisplay` is false. */
export async function observedHost({ hasDisplay = true, settings, ...options } = {}) {
  const sessions = new FedSessions();
  const { port, listeners, on, calls, replies, models } = playedObserverPort();
  const sessionPort = { ...sessions.port, onEntry: on('entry'), onFork: on('fork') };
  sessions.port.onEntry((...entry) => listeners.entry?.(...entry));
  const host = testHost({ ...options, ports: { observer: port, sessions: sessionPort } });

  const rig = {
    ...host,
    sessions,
    listeners,
    calls,
    replies,
    models,
    state: (sessionId = SESSION, language = 'en') => host.get('observer', { sessionId, language }),
    topics: async () => (await host.get('observer/overview')).topics,
    /** The session's state, once nothing is under way in it. */
    idle: (sessionId = SESSION) =>
      eventually(async () => {
        const state = await host.get('observer', { sessionId });
        assert.not.ok(state.isChecking || state.view?.stage === 'explaining');
        return state;
      }),
    say(turn, text, sessionId = SESSION) {
      sessions.enter(sessionId, turn);
      sessions.addMessage(sessionId, text);
    },
    /** Reports a request, and waits only until the observer has looked at it. */
    async request(turn, step, sessionId = SESSION) {
      if (hasDisplay) await host.get('changes');
      sessions.enter(sessionId, turn);
      const snapshot = { model: MAIN_MODEL, step, texts: () => ['the copy skipped 312 rows'] };
      listeners.request({ sessionId, turn, step, snapshot });
      await new Promise(setImmediate);
    },
    step: (turn, step, sessionId) => rig.request(turn, step, sessionId).then(() => rig.idle(sessionId)),
    async act(action, more = {}) {
      const { view } = await host.get('observer', { sessionId: SESSION });
      return host.post('observer/act', { sessionId: SESSION, noteId: view.note.id, action, ...more });
    },
    check: (sessionId = SESSION) => host.post('observer/check', { sessionId }),
  };
  if (settings) await host.post('observer/settings', settings);
  return rig;
}
