import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { importProblemInChinese } from '../../elements/settings/review-kit-settings/import-problems.ts';
import { SWITCH_LABELS } from '../../elements/settings/switches.ts';
import { KitError } from '../../host/contract/errors.ts';
import { CODE_WORDS } from '../../host/contract/wording/codes.ts';
import { wordsOf } from '../../host/contract/wording/index.ts';
import { FEATURE_NAMES } from '../../host/contract/wording/off.ts';
import { problemOf } from '../../host/contract/wording/problems.ts';
import { FolderRefused } from '../../host/checkpoints/store/types.ts';
import { runWorded } from '../../host/run-worded.ts';
import { storageFailure } from '../../host/storage/disk.ts';
import { lockLost } from '../../host/storage/lock.ts';
import { errorFrom, failureOf } from '../../host/storage/worker-failure.ts';
import { hostRoutes, testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('the words of errors');
const HAN = /\p{Script=Han}/u;
const diskFull = () => storageFailure('save', '/data/a.json', Object.assign(new Error('raw'), { code: 'ENOSPC' }));
const DISK_FULL = '无法保存 /data/a.json：磁盘空间已满（ENOSPC）。';

function assertWorded({ en, zh }, what) {
  assert.match(en, /^[^\p{Script=Han}]+\.$/u, what);
  assert.match(zh, HAN, what);
  assert.not.match(zh, /[a-z]+ [a-z]+ [a-z]+|undefined/i, what);
}

test('every code is a sentence in each language', () => {
  for (const [code, words] of Object.entries(CODE_WORDS)) assertWorded(words, code);
});

test('an error names a feature as its switch does', () => {
  for (const [id, { en, zh }] of Object.entries(FEATURE_NAMES))
    assert.equal([en, zh], [SWITCH_LABELS[id].en.name, SWITCH_LABELS[id].zh.name]);
});

test('every route words its refusal of an empty request and of an unknown session', async () => {
  const { get, post } = testHost();
  const own = hostRoutes.filter(([, path]) => /^\/api\/review-kit\/(?!changes$|assets)/.test(path));
  const codes = new Set();
  for (const [method, path] of own) {
    for (const input of [{}, { sessionId: 'nobody' }]) {
      const { error } = await (method === 'GET' ? get : post)(path, input);
      if (!error) continue;
      assertWorded(error.words, path);
      codes.add(error.code);
    }
  }
  assert.ok(codes.has('INVALID_INPUT') && codes.has('FEATURE_OFF'), [...codes].join());
});

test('the words name the file, the limit and the field', async () => {
  const { get, post, write } = testHost({ maxPlanBytes: 10 });
  write('long.md', 'x'.repeat(11));
  const { error } = await get('plans/file', { path: 'long.md' });
  assert.equal(error.params, { reason: 'plan-too-large', path: 'long.md', size: 11, limit: 10 });
  assert.is(error.words.zh, 'long.md 有 11 字节，超过 10 字节的大小上限（maxPlanBytes）。');
  assert.is((await get('plans/file')).error.words.zh, '请求缺少 path。');
  assert.is((await post('settings', { memory: 3 })).error.words.zh, 'memory 的值无效。');
  assert.match((await post('settings', { memory: 'x'.repeat(70_000) })).error.words.zh, '64,000 字节');
});

test('a feature that is off is named, with why', async () => {
  const { get, post } = testHost();
  await post('settings', { planReview: false });
  const { error } = await get('plans/file', { path: 'plan.md' });
  assert.equal(error.params, { reason: 'feature-off', feature: 'planReview', off: { kind: 'switched-off' } });
  assert.equal(error.words, {
    en: '“Plan review” is not available. Switched off in Settings.',
    zh: '“计划审阅”不可用。已在设置中关闭。',
  });
});

test('a cause is told after what it stopped, also from another thread', () => {
  const cause = errorFrom(structuredClone(failureOf(diskFull())));
  assert.is(wordsOf(new KitError('MOOD_STORAGE', 'raw', { cause })).zh, `无法读取或保存需求记录。${DISK_FULL}`);
  assert.is(problemOf({ en: 'It was not saved', zh: '未能保存' }, cause).words.zh, `未能保存。${DISK_FULL}`);
});

test("the system's error is named, alone or as a cause, and only once", () => {
  const file = join(scratch(), 'missing');
  const cause = Object.assign(new Error('raw'), { code: 'ENOENT', path: file });
  const told = `无法访问 ${file}：它或它的上级文件夹不存在（ENOENT）。`;
  assert.throws(
    () => readFileSync(file),
    (real) => wordsOf(real).zh === told,
  );
  assert.is(wordsOf(new KitError('RESTORE_FAILED', 'raw', { cause })).zh, CODE_WORDS.RESTORE_FAILED.zh + told);
  assert.is(problemOf({ en: 'It failed', zh: '失败' }, cause).words.zh, `失败。${told}`);
  assert.is(wordsOf(storageFailure('read', file, cause)).zh, told.replace('访问', '读取'));
});

test('a lost lock and a refused folder are named, and no disk is blamed', () => {
  const lost = errorFrom(structuredClone(failureOf(lockLost())));
  assert.match(wordsOf(storageFailure('save', 'a.json', lost)).zh, '无法保存 a.json：此进程暂停过久');
  assert.is(wordsOf(new FolderRefused('remote', 'raw')).zh, '无法使用检查点：此会话的文件在另一台机器上。');
});

test("a port's own error, code or reason still gets words", () => {
  assert.is(wordsOf(new Error('raw')), CODE_WORDS.INTERNAL);
  for (const made of ['MADE_UP', 'constructor']) {
    assert.is(wordsOf(new KitError(made, 'raw')), CODE_WORDS.INTERNAL);
    assert.is(wordsOf(new KitError('NOT_FOUND', 'raw', { params: { reason: made } })), CODE_WORDS.NOT_FOUND);
  }
});

test("a command's error has its message in the person's language", async () => {
  const messageFor = (error) =>
    runWorded({ run: () => Promise.reject(error) }, '', 's', 'zh').catch(({ message }) => message);
  assert.is(await messageFor(diskFull()), DISK_FULL);
  assert.is(await messageFor(new Error('raw')), '出了点问题，请重试。 (raw)');
});

test('the status words each of its problems', async () => {
  const file = join(scratch(), 'a-file');
  writeFileSync(file, '');
  const { problems, problemWords } = await testHost({ dataDir: join(file, 'data') }).get('status');
  assert.ok(problems.length > 0);
  for (const problem of problems) assertWorded(problemWords[problem], problem);
});

test('the problems that an import stored in English are told in Chinese', () => {
  for (const [stored, told] of [
    ['Record a b was not imported: text is missing.', '记录 a b 格式有误，未导入。'],
    ['seen: Record 3 was not imported: the input must be string.', '记录 3 格式有误，未导入。'],
    ['A setting was not imported: interval must be number.', '设置 interval 的值无效，未导入。'],
    ['The file was not imported: Unexpected token\n{', '此文件无法读取或格式有误，未导入。下次启动时会再试。'],
    ['Something that no release wrote.', '有一部分内容未导入。'],
  ])
    assert.is(importProblemInChinese(stored), told);
});

test.run();
