import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { IDLE_PORTS, testHost } from '../support/host.js';
import { suite } from '../support/suite.js';

const test = suite('records of sessions that are gone');

async function hostWith(sessionIds, deleted) {
  const rig = testHost({ ports: { ...IDLE_PORTS, sessions: { ...IDLE_PORTS.sessions, deleted } } });
  for (const sessionId of sessionIds) {
    await rig.post('drafts/save', { sessionId, entries: [{ plan: '', id: 'note', at: 1, value: 'Unsent' }] });
    await rig.post('clarify/switch', { sessionId, enabled: true });
  }
  return { ...rig, counts: () => ['drafts', 'clarify'].map((name) => readdirSync(join(rig.dataDir, name)).length) };
}

test('every record of a named session goes, however its id is spelt, and no other', async () => {
  const sessionIds = ['session-one', 'Session_B', '会话', 'session-kept'];
  const rig = await hostWith(sessionIds, async (asked) => asked);
  assert.equal(
    (await rig.get('gone-sessions')).sessions.map(({ sessionId }) => sessionId).sort(),
    sessionIds.toSorted(),
  );
  assert.ok((await rig.post('gone-sessions/delete', { sessionIds: sessionIds.slice(0, 3) })).ok);
  assert.equal(rig.counts(), [1, 1]);
});

test('where the runtime cannot say which sessions are gone, none is listed or deleted', async () => {
  const rig = await hostWith(['session-one'], undefined);
  assert.equal((await rig.get('gone-sessions')).sessions, []);
  assert.is((await rig.post('gone-sessions/delete', { sessionIds: ['session-one'] })).error.code, 'SESSION_NOT_GONE');
  assert.equal(rig.counts(), [1, 1]);
});

test.run();
