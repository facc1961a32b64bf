import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { hostOver } from '../support/released-home.js';
import { suite } from '../support/suite.js';

const test = suite('rounds and draft backups that the first release wrote');
const fixture = (name) => JSON.parse(readFileSync(join(root, 'test/fixtures', name), 'utf8'));
const released = fixture('released-plan-review.json');
const [planFile, { data: planRecord }] = Object.entries(released.files).find(([name]) => name.startsWith('plans/'));

function hostOverRecords(records) {
  const files = Object.entries(records).map(([name, record]) => [name, JSON.stringify(record)]);
  const rig = hostOver(Object.fromEntries(files), ['released']);
  return { ...rig, stored: (name) => JSON.parse(readFileSync(join(rig.dataDir, name), 'utf8')) };
}

test("a plan's rounds are whole after their next save, in the same file", async () => {
  const { post, stored, dataDir, host } = hostOverRecords(released.files);
  const { rounds } = await post('plans/shown', {
    plan: { sessionId: 'released' },
    markdown: `${released.markdown} More.`,
  });
  assert.equal(rounds.slice(0, -1), planRecord.rounds);
  assert.equal(stored(planFile), { version: 2, data: { ...planRecord, subject: '', rounds } });
  await host.close();
  assert.equal([readdirSync(join(dataDir, 'plans')).length, host.status().problems], [1, []]);
});

test('a plan with a file is found under its path', async () => {
  const plan = { sessionId: 'released', path: '/work/计划.md' };
  const id = JSON.stringify([plan.sessionId, plan.path]);
  const name = `plans/_${createHash('sha256').update(JSON.stringify(id)).digest('hex')}.json`;
  const { post, stored } = hostOverRecords({
    ...released.files,
    [name]: { version: 1, data: { ...planRecord, ...plan } },
  });
  const { rounds } = await post('plans/shown', { plan, markdown: `${released.markdown} More.` });
  assert.equal([rounds.slice(0, -1), stored(name).data.subject], [planRecord.rounds, plan.path]);
});

test('in a backup, an editor that was emptied leaves the saved words standing, as it did then', async () => {
  const entries = released.rows.map(({ row }) => row);
  const emptied = entries.find(({ value }) => value?.typing === '');
  const backup = { version: 1, data: { sessionId: 'released', entries } };
  const { get, post, stored } = hostOverRecords({ 'drafts/released.json': backup });
  const restored = entries.map((entry) =>
    entry === emptied ? { ...entry, value: { ...entry.value, typing: 'emptied later' } } : entry,
  );
  assert.equal((await get('drafts', { sessionId: 'released' })).entries, restored);

  // Emptied now, it stays so.
  const emptiedNow = { ...emptied, at: emptied.at + 1 };
  await post('drafts/save', { sessionId: 'released', entries: [emptiedNow] });
  const after = (await get('drafts', { sessionId: 'released' })).entries.find(({ id }) => id === emptied.id);
  assert.equal([after, stored('drafts/released.json').version], [emptiedNow, 2]);
});

test.run();
