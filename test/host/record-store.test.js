import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as assert from 'uvu/assert';
import * as v from 'valibot';
import { KeptFiles } from '../../host/storage/kept-files.ts';
import { RecordStore } from '../../host/storage/record-store.ts';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('record store');

function open(dataDir = scratch()) {
  const problems = [];
  const store = new RecordStore(
    { dataDir, report: ({ message }) => problems.push(message) },
    { name: 'counts', version: 1, schema: v.number() },
  );
  return { store, problems, dataDir, folder: join(dataDir, 'counts'), file: join(dataDir, 'counts/total.json') };
}

test('a record is one private, versioned file, and reading creates nothing', async () => {
  const { store, dataDir, folder, file } = open();
  assert.is(store.read('total'), undefined);
  assert.equal(readdirSync(dataDir), []);
  await store.update('total', () => 7);
  assert.equal(readdirSync(folder), ['total.json']);
  assert.equal(JSON.parse(readFileSync(file, 'utf8')), { version: 1, data: 7 });
  if (process.platform !== 'win32') assert.is(statSync(file).mode & 0o777, 0o600);
});

test('no id leaves the folder or shares a file with another', async () => {
  const { store, dataDir, folder } = open();
  const ids = [
    '../outside',
    '/etc/x',
    'a\\b',
    'Total',
    'total',
    'con',
    '',
    '计划',
    '\ud800',
    '\ud801',
    'x'.repeat(999),
  ];
  for (const [index, id] of ids.entries()) await store.update(id, () => index);
  assert.equal(
    ids.map((id) => store.read(id)),
    [...ids.keys()],
  );
  assert.equal([readdirSync(dataDir), readdirSync(folder).length], [['counts'], ids.length]);
});

test('two processes lose no update, and a cached read sees theirs', async () => {
  const { store, dataDir } = open();
  await store.update('total', () => 0);
  assert.is(store.read('total'), 0);
  const script = `
    import * as v from 'valibot';
    import { RecordStore } from './host/storage/record-store.ts';
    const store = new RecordStore({ dataDir: process.argv[1], report() {} }, { name: 'counts', version: 1, schema: v.number() });
    await Promise.all(Array.from({ length: 40 }, () => store.update('total', (count) => count + 1)));`;
  const add = () =>
    promisify(execFile)(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, dataDir], {
      cwd: root,
    });
  await Promise.all([add(), add()]);
  assert.is(store.read('total'), 80);
});

for (const [name, content] of [
  ['cut short', '{"version":1,"da'],
  ['of the wrong shape', '{"version":1,"data":"seven"}'],
  ['empty', ''],
]) {
  test(`a file that is ${name} is set aside whole and reported, on a read or a write`, async () => {
    for (const touch of [(store) => store.read('total'), (store) => store.update('total', (count) => count ?? 0)]) {
      const { store, dataDir, folder, file } = open();
      await store.update('total', () => 1);
      writeFileSync(file, content);
      assert.not(await touch(store));
      const aside = readdirSync(folder).find((entry) => entry.includes('.damaged-'));
      assert.is(readFileSync(join(folder, aside), 'utf8'), content);
      assert.equal(new KeptFiles({ dataDir }).list(), [{ kind: 'damaged', file: join(folder, aside) }]);
      await store.idle();
    }
  });
}

test('a newer format is refused and left untouched', async () => {
  const { store, file } = open();
  await store.update('total', () => 1);
  writeFileSync(file, '{"version":2,"other":"shape"}');
  assert.throws(
    () => store.read('total'),
    (error) => error.code === 'STORAGE_NEWER_FORMAT',
  );
  assert.is(await store.update('total', () => 2).catch((error) => error.code), 'STORAGE_NEWER_FORMAT');
  assert.is(readFileSync(file, 'utf8'), '{"version":2,"other":"shape"}');
});

test('a write that fails says so', async () => {
  const { store, folder } = open();
  writeFileSync(folder, 'a file where the folder should be');
  const error = await store.update('total', () => 1).catch((failure) => failure);
  assert.is(error.code, 'STORAGE_FAILED');
  assert.match(error.message, 'total.json');
});

test.run();
