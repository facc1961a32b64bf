import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import * as v from 'valibot';
import { migration } from '../../host/storage/collection.ts';
import { RecordStore } from '../../host/storage/record-store.ts';
import { fillDisk } from '../support/file-calls.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('migrations');

const first = migration(v.array(v.string()), (names) => ({ names }));
const second = migration(v.object({ names: v.array(v.string()) }), ({ names }) => names.map((name) => ({ name })));

function storeOver(content, migrations = { 1: first, 2: second }) {
  const dataDir = scratch();
  const folder = join(dataDir, 'people');
  mkdirSync(folder);
  writeFileSync(join(folder, 'staff.json'), content);
  const problems = [];
  const store = new RecordStore(
    { dataDir, report: ({ message }) => problems.push(message) },
    { name: 'people', version: 3, schema: v.array(v.object({ name: v.string() })), migrations },
  );
  return { store, problems, folder, stored: () => readFileSync(join(folder, 'staff.json'), 'utf8') };
}

const OLDEST = '{"version":1,"data":["Ada","Lin"]}';

test('each older version reads as the current one, and its file changes only with the next save', async () => {
  for (const content of [OLDEST, '{"version":2,"data":{"names":["Ada","Lin"]}}']) {
    const { store, stored, folder } = storeOver(content);
    assert.equal(store.read('staff'), [{ name: 'Ada' }, { name: 'Lin' }]);
    await store.idle();
    assert.is(stored(), content);
    await store.update('staff', (people) => people.slice(1));
    assert.equal(
      [JSON.parse(stored()), readdirSync(folder)],
      [{ version: 3, data: [{ name: 'Lin' }] }, ['staff.json']],
    );
  }
});

test('damage in an older file costs only the bad item', async () => {
  const { store } = storeOver('{"version":1,"data":["Ada",7]}');
  assert.equal(store.read('staff'), [{ name: 'Ada' }]);
  await store.idle();
});

for (const [name, migrations] of Object.entries({
  throws: { 1: first, 2: migration(v.unknown(), () => assert.unreachable()) },
  'gives the wrong shape': { 1: first, 2: migration(v.unknown(), () => [{ name: 1 }]) },
  'is missing': { 1: first },
})) {
  test(`a migration that ${name} is an error, and leaves the old file`, async () => {
    const { store, stored, problems, folder } = storeOver(OLDEST, migrations);
    assert.throws(() => store.read('staff'), /could not be brought to this release's format/);
    assert.is(await store.update('staff', () => []).catch(({ code }) => code), 'STORAGE_FAILED');
    assert.equal([stored(), readdirSync(folder)], [OLDEST, ['staff.json']]);
    assert.match(problems[0], 'staff.json');
  });
}

test('a migrated record that cannot be written leaves the old file', async () => {
  const { store, stored, folder } = storeOver(OLDEST);
  const makeRoom = fillDisk(folder);
  const error = await store
    .update('staff', () => [])
    .catch((thrown) => thrown)
    .finally(makeRoom);
  assert.match(error.message, 'no space left');
  assert.is(stored(), OLDEST);
});

test.run();
