import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { candidatePaths, isInside } from '../../host/plans/plan-path.ts';
import { testHost } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('plan files');
const PLAN = '# 计划\n\nShip it 🚀\n';

test('a path may be absolute, relative, quoted, a URL or written with backslashes', async () => {
  const { get, write } = testHost();
  const file = write('my plans/发布 计划.MD', PLAN);
  const name = 'my plans/发布 计划.MD';
  for (const path of [
    file,
    name,
    `./${name}`,
    `"${file}"`,
    `'${name}'`,
    `\`${name}\``,
    `“${name}”`,
    ` <${name}> `,
    '.\\my plans\\发布 计划.MD',
    pathToFileURL(file).href,
  ]) {
    assert.equal(await get('/plan-review/file', { path }), { ok: true, status: 200, path: file, markdown: PLAN }, path);
  }
  assert.equal(await get('/plan-review/ping'), { ok: true, status: 200 });
});

test('on Windows, drive paths resolve and compare without case', () => {
  for (const written of ['C:\\ws\\.plans\\a.md', '"C:/ws/.plans/a.md"', '.plans/a.md', 'file:///C:/ws/.plans/a.md']) {
    assert.equal(candidatePaths(written, ['C:\\ws'], win32), ['C:\\ws\\.plans\\a.md'], written);
  }
  assert.ok(isInside('C:\\ws', 'c:\\WS\\a.md', win32));
  for (const path of ['D:\\ws\\a.md', 'C:\\ws2\\a.md', 'C:\\a.md', '\\\\server\\ws\\a.md'])
    assert.not(isInside('C:\\ws', path, win32), path);
});

test('line endings, byte order marks and UTF-16 all read as the same text', async () => {
  const { get, write } = testHost();
  const utf16 = () => Buffer.from(`\uFEFF${PLAN.replaceAll('\n', '\r\n')}`, 'utf16le');
  for (const content of [
    PLAN.replaceAll('\n', '\r\n'),
    PLAN.replaceAll('\n', '\r'),
    `\uFEFF${PLAN}`,
    utf16(),
    utf16().swap16(),
  ]) {
    assert.is((await get('plans/file', { path: write('plan.md', content) })).markdown, PLAN);
  }
});

test('each refusal has its own code, and names the path', async () => {
  const { get, write, workspace } = testHost({ maxPlanBytes: 100 });
  const outside = scratch();
  writeFileSync(join(outside, 'secret.md'), 'secret');
  symlinkSync(join(outside, 'secret.md'), join(workspace, 'link.md'));
  symlinkSync(outside, join(workspace, 'linked'));
  symlinkSync(write('.env', 'KEY=secret'), join(workspace, 'env.md'));
  mkdirSync(join(workspace, 'folder.md'));
  const refusals = {
    PLAN_NOT_FOUND: ['missing.md', `${'x'.repeat(300)}.md`],
    PLAN_OUTSIDE_WORKSPACE: [
      join(outside, 'secret.md'),
      join(outside, 'absent.md'),
      '../up.md',
      `${workspace}2/plan.md`,
      join(root, 'README.md'),
      'Z:\\ws\\plan.md',
    ],
    PLAN_LINKS_OUTSIDE: ['link.md', 'linked/secret.md'],
    PLAN_WRONG_EXTENSION: ['.env', 'env.md'],
    PLAN_NOT_A_FILE: ['folder.md'],
    PLAN_TOO_LARGE: [write('big.md', 'x'.repeat(101))],
    PLAN_BINARY: [
      write('image.md', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')),
      write('zeros.md', Buffer.alloc(50)),
      write('nul.md', 'text\0text'),
      write('wide.md', Buffer.from(PLAN, 'utf16le')),
    ],
    PLAN_WRONG_ENCODING: [
      write('gbk.md', Buffer.from('2320bcc6bbae0a', 'hex')),
      write('latin.md', Buffer.from('café\n', 'latin1')),
    ],
  };
  for (const [code, paths] of Object.entries(refusals)) {
    for (const path of paths) {
      const { error } = await get('/plan-review/file', { path });
      assert.is(error?.code, code, path);
      assert.match(error.message, path);
    }
  }
  assert.is((await get('plans/file', { path: write('full.md', 'x'.repeat(100)) })).markdown.length, 100);
});

test('a stray NUL in a text file is refused with its line', async () => {
  const { get, write } = testHost();
  const text = '# Plan\r\n\r\nShip it\0\r\n';
  for (const content of [text, Buffer.from(`\uFEFF${text}`, 'utf16le')]) {
    write('plan.md', content);
    assert.equal((await get('plans/file', { path: 'plan.md' })).error, {
      code: 'PLAN_BINARY',
      message: 'plan.md holds binary data: a NUL character on line 3.',
      params: { reason: 'holds-nul', path: 'plan.md', line: 3 },
      words: {
        en: 'plan.md holds binary data: a NUL character on line 3. Save it as UTF-8.',
        zh: 'plan.md 第 3 行含有 NUL 字符：它是二进制数据，或是没有字节顺序标记的 UTF-16，请另存为 UTF-8。',
      },
    });
  }
});

test('the default limit is 2,000,000 bytes', async () => {
  const { get, write } = testHost();
  assert.ok((await get('plans/file', { path: write('a.md', 'x'.repeat(2_000_000)) })).ok);
  assert.is((await get('plans/file', { path: write('b.md', 'x'.repeat(2_000_001)) })).error.code, 'PLAN_TOO_LARGE');
});

test("a relative path means the session's own project, never another's", async () => {
  const [first, second, own] = [scratch(), scratch(), scratch()];
  for (const folder of [first, second]) writeFileSync(join(folder, 'plan.md'), folder);
  writeFileSync(join(own, 'own.md'), 'own');
  const { get } = testHost({
    ports: { workspaces: { roots: () => [first, second], sessionDirectory: (id) => ({ second, own })[id] } },
  });
  assert.is((await get('plans/file', { path: 'plan.md', sessionId: 'second' })).markdown, second);
  assert.is((await get('plans/file', { path: 'plan.md', sessionId: 'own' })).error.code, 'PLAN_NOT_FOUND');
  assert.is((await get('plans/file', { path: 'plan.md' })).error.code, 'PLAN_AMBIGUOUS_PATH');
  assert.is((await get('plans/file', { path: 'own.md', sessionId: 'own' })).markdown, 'own');
  assert.is(
    (await get('plans/file', { path: join(own, 'own.md'), sessionId: 'second' })).error.code,
    'PLAN_OUTSIDE_WORKSPACE',
  );
});

test.run();
