import * as assert from 'uvu/assert';
import { LogReader } from '../../adapters/dsh/host/seams/log/reader.ts';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { Sessions } from '../../host/sessions/index.ts';
import { suite } from '../support/suite.js';

const test = suite('reading and sending to sessions');
const PROMPT = { requestId: 'r', text: 'Rename it' };

const logOf = (turns, isChildAgent = false) => ({
  isChildAgent,
  project: '',
  entries: Array.from({ length: turns }, (_, seq) => ({ type: 'turn-start', turn: seq + 1, seq, time: 0 })),
});
const sessionsWith = (port, messages) =>
  new Sessions({ sessions: { ...new FedSessions().port, ...port }, messages }, assert.unreachable);
const codeOf = (promise) =>
  promise.then(
    () => 'sent',
    ({ code }) => code,
  );

test('callers at one time share a read, and a later caller gets a new one, also after a failure', async () => {
  const results = [async () => logOf(1), () => Promise.reject(new Error('damaged')), async () => logOf(2)];
  const sessions = sessionsWith({ stored: () => results.shift()() });
  const turnCount = () =>
    sessions.find('s').then(
      ({ turns }) => turns.length,
      ({ message }) => message,
    );
  for (const expected of [1, 'damaged', 2])
    assert.equal(await Promise.all([turnCount(), turnCount()]), [expected, expected]);
});

test('a session that is loaded during a read is given as it is now', async () => {
  let live;
  const sessions = sessionsWith({ loaded: () => live, stored: async () => logOf(1) });
  const found = sessions.find('s');
  live = logOf(2);
  assert.is((await found).turns.length, 2);
});

test('the events that DSH lends are read once, however often they are lent', () => {
  let reads = 0;
  const event = {
    type: 'turn/start',
    seq: 0,
    time: 0,
    get data() {
      reads++;
      return { turn: 1 };
    },
  };
  const stored = { header: {}, events: [event] };
  const first = LogReader.ofStored(stored);
  const readsOfFirst = reads;
  assert.is(LogReader.ofStored({ ...stored }), first);
  assert.equal([reads, first.entries.length], [readsOfFirst, 1]);
});

test('a send that failed can be repeated, and one that arrived is not', async () => {
  const sent = [];
  const failures = [new Error('busy')];
  const sessions = sessionsWith(
    { stored: async () => logOf(1) },
    {
      hasReceived: async (_sessionId, requestId) => sent.some((prompt) => prompt.requestId === requestId),
      async send(_sessionId, prompt) {
        if (failures.length > 0) throw failures.pop();
        sent.push(prompt);
      },
    },
  );
  const codes = await Promise.all([1, 2, 3].map(() => codeOf(sessions.send('s', PROMPT))));
  assert.equal(codes, ['AGENT_UNREACHABLE', 'sent', 'sent']);
  assert.equal(sent, [{ ...PROMPT, images: [] }]);
});

test('nothing is sent to a child agent, to no session, or without the port', async () => {
  let sends = 0;
  const messages = { hasReceived: async () => false, send: async () => sends++ };
  const cases = [
    sessionsWith({ stored: async () => logOf(1, true) }, messages),
    sessionsWith({}, messages),
    sessionsWith({ stored: async () => logOf(1) }),
  ];
  const codes = await Promise.all(cases.map((sessions) => codeOf(sessions.send('s', PROMPT))));
  assert.equal([codes, sends], [['AGENT_UNREACHABLE', 'SESSION_NOT_FOUND', 'AGENT_UNREACHABLE'], 0]);
});

test.run();
