import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { SPENDING_SETTINGS } from '../../host/contract/observer/index.ts';
import { adoptInto } from '../../host/originals/you-should-know/adopt.ts';
import { currentDay } from '../../host/observer/collections/day.ts';
import { settingsCollection } from '../../host/observer/collections/settings.ts';
import { Records } from '../../host/observer/records.ts';
import { decodeRecord } from '../../host/storage/record-format.ts';
import { observedHost, OTHER_MODEL, SESSION } from '../support/observer-host.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite("damage to the observer's records");
const CHOSEN = {
  dailyCalls: 5,
  model: OTHER_MODEL,
  interval: 3,
  checkAtTurnEnd: false,
  checksPerTurn: 9,
  timeoutSeconds: 30,
  language: 'zh',
};
const USED = { calls: 4, input: 400, cached: 320, output: 40 };
const stored = (data, version = 1) => JSON.stringify({ version, data });
const fileOf = ({ dataDir }, id) => join(dataDir, `observer/${id}.json`);
const overviewOf = (rig) => rig.get('observer/overview');

function hostWith(files) {
  const dataDir = scratch();
  mkdirSync(join(dataDir, 'observer'));
  for (const [id, text] of Object.entries(files)) writeFileSync(fileOf({ dataDir }, id), text);
  return observedHost({ dataDir });
}

/** Neither a due step nor Check now calls a model, before or after a restart. Resolves to the restarted host. */
async function assertPaused(rig, pause) {
  async function assertSilent(host) {
    host.say(1, 'Copy the rows');
    assert.equal((await host.step(1, 7)).pause, pause);
    assert.equal([(await host.check()).error.code, host.calls], ['OBSERVER_PAUSED', []]);
  }
  await assertSilent(rig);
  await rig.host.close();
  const again = await observedHost({ dataDir: rig.dataDir });
  await assertSilent(again);
  return again;
}

test('an unknown language costs no other setting, and the cap of 5 holds', async () => {
  const rig = await hostWith({ settings: stored({ ...CHOSEN, language: 'fr', later: true }) });
  for (let turn = 1; turn <= 7; turn++) await rig.step(turn, 7);
  const { settings, pause } = await overviewOf(rig);
  assert.equal([settings, pause], [{ ...CHOSEN, language: 'auto', later: true }, { kind: 'daily-cap' }]);
  assert.equal(
    rig.calls.map(({ model }) => model),
    Array(5).fill(OTHER_MODEL),
  );
});

test('a damaged setting that spends or sends stops all calls until that one is chosen again', async () => {
  for (const [name, value] of [
    ['dailyCalls', '5'],
    ['dailyCalls', null],
    ['model', { provider: 'other' }],
    ['model', 'other/small'],
    ['interval', 0],
    ['checksPerTurn', -1],
    ['checkAtTurnEnd', 'no'],
    ['timeoutSeconds', 1e9],
  ]) {
    const first = await hostWith({ settings: stored({ ...CHOSEN, [name]: value }) });
    await first.post('observer/settings', { language: 'zh' });
    await first.post('observer/resume', { kind: 'usage-damaged' });
    const rig = await assertPaused(first, { kind: 'settings-damaged', lost: [name] });
    await rig.post('observer/settings', { [name]: CHOSEN[name] });
    await rig.step(2, 7);
    assert.equal([(await overviewOf(rig)).settings, rig.calls.map(({ model }) => model)], [CHOSEN, [OTHER_MODEL]]);
  }
});

test('settings that are cut at any byte keep what is whole, and count the rest as lost', () => {
  const text = stored({ ...CHOSEN, dailyCalls: 55 });
  for (let length = 0; length < text.length; length++) {
    const cut = text.slice(0, length);
    const { lost = [], ...kept } = decodeRecord(settingsCollection, 'file', Buffer.from(cut), 'settings').data;
    for (const name of SPENDING_SETTINGS) {
      const value = name === 'dailyCalls' ? 55 : CHOSEN[name];
      if (cut.includes(`"${name}":${JSON.stringify(value)},`)) assert.equal(kept[name], value, cut);
      assert.equal(kept[name], lost.includes(name) ? undefined : value, cut);
    }
  }
});

test('settings that are wholly lost stay off, through an import too, until the person resumes', async () => {
  for (const text of ['', '{"version":1,"da', '\0\0\0', '{}', stored(null), stored([]), stored({ lost: 'all' })]) {
    const first = await hostWith({ settings: text });
    await adoptInto(new Records({ dataDir: first.dataDir, report() {} }), { settings: { model: OTHER_MODEL } });
    const rig = await assertPaused(first, { kind: 'settings-damaged', lost: [...SPENDING_SETTINGS] });
    await rig.post('observer/resume', { kind: 'settings-damaged' });
    assert.equal([(await rig.step(2, 7)).pause, rig.calls.map(({ model }) => model)], [undefined, [undefined]]);
  }
});

test('a second fault does not end the pause of the first', async () => {
  const rig = await hostWith({ settings: stored({ lost: ['model'], language: 'fr', interval: 0 }) });
  await assertPaused(rig, { kind: 'settings-damaged', lost: ['model', 'interval'] });
});

test('a newer or unreadable record stops all calls and is left alone, until it can be read', async () => {
  for (const id of ['settings', 'usage']) {
    const newer = await hostWith({ [id]: stored({}, 2) });
    const unreadable = await hostWith({});
    mkdirSync(fileOf(unreadable, id));
    for (const [first, kind, status] of [
      [newer, 'newer-format', 'STORAGE_NEWER_FORMAT'],
      [unreadable, 'unreadable', 'STORAGE_FAILED'],
    ]) {
      const { detail } = (await overviewOf(first)).pause;
      assert.match(detail, fileOf(first, id));
      const rig = await assertPaused(first, { kind, records: [id], detail });
      assert.is((await rig.post('observer/resume', { kind: `${id}-damaged` })).error.code, status);
      if (first === newer) assert.is(readFileSync(fileOf(rig, id), 'utf8'), stored({}, 2));
      rmSync(fileOf(rig, id), { recursive: true });
      assert.is((await rig.step(2, 7)).today.calls, 1);
    }
  }
});

test('newer topics hide no setting, and no check runs without them', async () => {
  const rig = await hostWith({ settings: stored(CHOSEN), topics: stored({}, 3) });
  const { settings, topicsError } = await overviewOf(rig);
  assert.match(topicsError, 'newer');
  assert.equal([settings, (await rig.step(1, 7)).failure.detail, rig.calls], [CHOSEN, topicsError, []]);
});

test("a damaged count of today's calls stops all calls until the person resumes", async () => {
  const day = currentDay();
  for (const text of [
    '',
    stored({ day, usage: USED }).slice(0, 40),
    stored({ day, usage: { ...USED, calls: null } }),
    stored({ day, usage: { ...USED, calls: -100 } }),
    stored({ day: 'today', usage: USED }),
    stored({ day, usage: USED, isCountLost: 'yes' }),
  ]) {
    const first = await hostWith({ usage: text });
    await first.post('observer/settings', { dailyCalls: 5 });
    await first.post('observer/resume', { kind: 'settings-damaged' });
    const rig = await assertPaused(first, { kind: 'usage-damaged' });
    await rig.post('observer/resume', { kind: 'usage-damaged' });
    assert.equal([(await rig.step(2, 7)).failure, rig.calls.length], [undefined, 1]);
  }
});

test('a count that is whole outlives the damage around it, and a lost one matters only on its day', async () => {
  const usage = stored({ day: currentDay(), usage: { ...USED, input: null }, failure: 'Oops' });
  const rig = await hostWith({ settings: stored({ dailyCalls: 5 }), usage });
  for (const turn of [1, 2]) await rig.step(turn, 7);
  assert.equal([rig.calls.length, (await rig.state()).today], [1, { calls: 5, input: 100, cached: 400, output: 50 }]);

  const later = await hostWith({ usage: stored({ day: '2020-01-01', usage: USED, isCountLost: true }) });
  assert.is((await later.step(1, 7)).today.calls, 1);
});

test('damage during a check stops its second call, and Learn more', async () => {
  for (const id of ['settings', 'usage']) {
    const rig = await observedHost({ settings: { model: OTHER_MODEL } });
    rig.replies.push('learn: The backup is gone.', () => {
      writeFileSync(fileOf(rig, id), '{');
      return { finish: 'tool-calls' };
    });
    rig.say(1, 'Copy the rows');
    await rig.step(1, 7);
    await rig.check();
    assert.match((await rig.idle()).failure.detail, 'damaged');
    await rig.act('expand');
    assert.equal([(await rig.idle()).view.stage, rig.calls.length], ['failed', 2]);
  }
});

test('a call whose count cannot be saved is not made, and Check now says why', async () => {
  for (const folder of ['observer', 'observer-sessions']) {
    const rig = await observedHost();
    // A link to nowhere reads as an empty folder, and cannot be written to, even by root.
    symlinkSync(join(rig.dataDir, 'unmounted/disk'), join(rig.dataDir, folder));
    rig.say(1, 'Copy the rows');
    await rig.step(1, 7);
    const { error } = await rig.check();
    const { outcome, failure } = await rig.idle();
    assert.match(outcome === 'failed' ? failure.detail : error.message, 'Could not save');
    assert.equal(rig.calls, []);
  }
});

test("a session's damaged record keeps its notes, and gives the turn no further check", async () => {
  for (const damage of [(text) => text.replace('"count":1', '"count":null'), (text) => text.split(',"notedTurn"')[0]]) {
    const rig = await observedHost({ settings: { checksPerTurn: 1 } });
    rig.replies.push('learn: The backup is gone.');
    await rig.step(1, 7);
    await rig.act('chat');
    await rig.step(2, 7);
    const file = join(rig.dataDir, `observer-sessions/${SESSION}.json`);
    const { data } = JSON.parse(readFileSync(file, 'utf8'));
    const { notes, notedTurn, ...rest } = data.watch;
    writeFileSync(file, damage(stored({ ...data, watch: { notes, notedTurn, ...rest } })));
    await rig.step(2, 13);
    assert.equal([rig.calls.length, (await rig.get('observer/notes', { sessionId: SESSION })).notes], [2, notes]);
    await rig.step(3, 7);
    assert.is(rig.calls.length, 3);
  }
});

test.run();
