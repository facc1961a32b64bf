import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { IDLE_PORTS, testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('an import that cannot tell which features are on');

test('is reported, goes on once it can, and does not break the tool that waits for it', async () => {
  const importFrom = scratch();
  mkdirSync(join(importFrom, 'dsh-thinking-review'));
  writeFileSync(join(importFrom, 'dsh-thinking-review/state.json'), JSON.stringify({ sessions: { old: true } }));
  let isBroken = true;
  const diagnose = () => {
    if (isBroken) throw new Error('no plugin list');
    return { seams: [], off: {}, problems: [] };
  };
  const { host, get } = testHost({ importFrom, ports: { ...IDLE_PORTS, diagnose } });
  await get('/plan-review/ping');

  isBroken = false;
  assert.match(host.status().problems.join(), 'no plugin list');
  assert.is((await get('/dsh-thinking-review/state', { session: 'old' })).enabled, true);
  const [tool] = host.tools;
  const { code } = await tool.run({ action: 'read' }, 'unknown').catch((error) => error);
  assert.is(code, 'MOOD_SESSION_NOT_FOUND');
  await host.close();
});

test.run();
