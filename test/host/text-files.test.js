import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { decodeText } from '../../host/contract/text-encoding.ts';
import { settingsCollection } from '../../host/observer/collections/settings.ts';
import { decodeRecord } from '../../host/storage/record-format.ts';
import { recordsIn, testHost } from '../support/host.js';
import { PATCH, writeHome } from '../support/legacy-home.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the encodings of text files');

const utf16 = (text) => Buffer.from(text, 'utf16le');
const READABLE = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16LE': (text) => utf16(`\uFEFF${text}`),
  'UTF-16BE': (text) => utf16(`\uFEFF${text}`).swap16(),
};
/** Each with what its refusal must say. */
const REFUSED = [
  [utf16, /UTF-16 with no byte order mark\. Save it as UTF-8/],
  [(text) => utf16(text).swap16(), /UTF-16 with no byte order mark\. Save it as UTF-8/],
  [(text) => Buffer.concat([Buffer.from('2320bcc6bbae0a', 'hex'), Buffer.from(text)]), /not UTF-8.*Save it as UTF-8/],
  [(text) => utf16(`\uFEFF${text}`).subarray(0, -1), /not UTF-8.*Save it as UTF-8/],
];

function refusalOf(bytes) {
  try {
    return `read as ${decodeText(bytes, 'notes.md')}`;
  } catch (error) {
    return error.message;
  }
}

test('what is not valid is refused with its name and the cause, in any script', () => {
  for (const text of ['Only ASCII', '# 计划\n发布 🚀\n'])
    for (const [encode, cause] of REFUSED) {
      assert.match(refusalOf(encode(text)), /^notes\.md /);
      assert.match(refusalOf(encode(text)), cause);
    }
  assert.match(refusalOf(Buffer.from('fffe000041000000', 'hex')), 'UTF-32');
  assert.is(decodeText(new Uint8Array(), 'empty.md'), '');
});

test('AGENTS.md is compared with memory candidates, or Settings says why not until it is mended', async () => {
  const { get, write, workspace, dataDir } = testHost();
  const open = [{ reviewId: 'review', title: '', project: workspace, texts: ['提交前先运行测试。'] }];
  writeHome({ 'memory-candidates/session-one.json': { version: 1, data: { open, answered: [] } } }, dataDir);
  const text = '# Rules\n\n- 提交前先运行测试。\n';
  const state = async () => {
    const { offer } = await get('memory-candidates', { sessionId: 'session-one' });
    return [offer.candidates[0].match, (await get('status')).problems];
  };
  for (const [encode, cause] of REFUSED) {
    const path = write('AGENTS.md', encode(text));
    const [match, problems] = await state();
    assert.equal([match, problems.length], [undefined, 1]);
    assert.match(problems[0], path);
    assert.match(problems[0], cause);
  }
  for (const [name, encode] of Object.entries(READABLE)) {
    write('AGENTS.md', encode(text));
    assert.equal(await state(), [{ kind: 'instructions', file: 'AGENTS.md', text: '提交前先运行测试。' }, []], name);
  }
});

test("a patch file and an original's data are imported, or Settings names the file and the cause", async () => {
  const files = [
    ['planSettings', 'profiles/web/cordis.patch.yml', PATCH],
    ['clarify', 'dsh-thinking-review/state.json', '{ "sessions": { "session-one": true } }\n'],
  ];
  async function importOf(kind, file, bytes) {
    const { get, host } = testHost({ importFrom: writeHome({ [file]: bytes }), print: { browser: false } });
    await get('/dsh-thinking-review/text');
    const { imports } = await get('imports');
    await host.close();
    const { from, count, problems } = imports.find((each) => each.kind === kind) ?? {};
    return [from, count, problems];
  }
  for (const [kind, file, text] of files) {
    for (const [name, encode] of Object.entries(READABLE))
      assert.equal(await importOf(kind, file, encode(text)), [file, 1, []], name);
    for (const [encode, cause] of REFUSED) {
      const [from, count, problems] = await importOf(kind, file, encode(text));
      assert.equal([from, count], [file, 0]);
      assert.match(problems[0], cause);
    }
  }
});

test('a record that an editor saved again opens whole, or is set aside with a warning', async () => {
  async function statusAfter(encode) {
    const { post, dataDir } = testHost();
    await post('settings', { nativePlanReview: false });
    const file = join(dataDir, 'settings/settings.json');
    writeFileSync(file, encode(readFileSync(file, 'utf8')));
    return { file, ...(await testHost({ dataDir }).get('status')) };
  }
  for (const [name, encode] of Object.entries(READABLE)) {
    const { settings, problems } = await statusAfter(encode);
    assert.equal([settings.nativePlanReview, settings.planReview, problems], [false, true, []], name);
  }
  for (const [encode, cause] of REFUSED) {
    const { file, problems } = await statusAfter(encode);
    assert.match(problems.join(), `A damaged file was set aside as ${file}`);
    assert.match(problems.join(), cause);
  }
});

test('of a record in another encoding, no garbled item is used, and dismissing its warning ends the explanation', async () => {
  const { get, post, dataDir } = testHost();
  const open = [{ reviewId: 'review', title: '', project: '/work/shop', texts: ['Meet at the café.', 'Use pnpm.'] }];
  const record = JSON.stringify({ version: 1, data: { open, answered: [] } });
  writeHome({ 'memory-candidates/session-one.json': Buffer.from(record, 'latin1') }, dataDir);
  const { offer } = await get('memory-candidates', { sessionId: 'session-one' });
  assert.equal(offer.candidates, [{ text: 'Use pnpm.' }]);
  await eventually(() => assert.is(recordsIn(dataDir, 'memory-candidates')[0].open[0].texts.length, 1));

  const { problems, keptFiles } = await get('status');
  assert.match(problems.join(), `${keptFiles[0].file} is not UTF-8`);
  await post('kept-files/dismiss', { file: keptFiles[0].file });
  assert.equal((await get('status')).problems, []);
});

test('an earlier text in another encoding is not shown garbled, and is whole once it is shown again', async () => {
  const markdown = '# Plan\n\nMeet at the café.';
  const shown = { plan: { sessionId: 'session-one' }, markdown };
  const { post, dataDir } = testHost();
  const [{ revision }] = (await post('plans/shown', shown)).rounds;
  const file = join(dataDir, `revisions/${revision}.json`);
  writeFileSync(file, readFileSync(file, 'utf8'), 'latin1');

  const later = testHost({ dataDir });
  assert.is((await later.get('plans/revision', { revision })).error?.code, 'NOT_FOUND');
  await later.post('plans/shown', shown);
  assert.is((await later.get('plans/revision', { revision })).markdown, markdown);
});

test('a garbled setting counts as lost, and the whole ones beside it stay', () => {
  const record = JSON.stringify({ version: 1, data: { model: { provider: 'local', model: 'modèle' }, dailyCalls: 7 } });
  const { data } = decodeRecord(settingsCollection, 'settings.json', Buffer.from(record, 'latin1'), 'settings');
  assert.equal([data.dailyCalls, data.model, data.lost.includes('model')], [7, undefined, true]);
});

test('a mistake in a patch file is reported with its line, which is not quoted', async () => {
  const home = writeHome({ 'cordis.patch.yml': '- id: plan-review\n  config:\n\tkey: secret\n' });
  const { get, host } = testHost({ importFrom: home });
  await get('/dsh-thinking-review/text');
  const [{ problems }] = (await get('imports')).imports;
  await host.close();
  assert.equal(problems, ['The file was not imported: Tabs are not allowed as indentation, on line 3.']);
});

test.run();
