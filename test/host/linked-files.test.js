import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { isAllowedLink, isFileAddress } from '../../host/contract/links.ts';
import { testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { PNG } from '../support/pictures.js';
import { suite } from '../support/suite.js';

const test = suite('files that a plan links to');
const CODE = 'one\ntwo\nthree\n';

function start(options) {
  const rig = testHost(options);
  const follow = (address, more) => rig.get('plans/linked-file', { address, ...more });
  return { ...rig, follow, refusal: async (...link) => (await follow(...link)).error?.code };
}

test('an address is for the web, for a file, or no link', () => {
  const kinds = {
    web: ['https://example.com/a.ts:2', 'HTTP://x', 'mailto:a@b.c', '#top', '//example.com/a'],
    file: [
      'a.ts',
      './a b.png',
      '/ws/a.ts:2',
      'cart.ts:2',
      'cart.ts:2:7',
      'Makefile:3-9',
      'C:\\ws\\a.ts',
      'c:/a',
      'file:///a',
      '\\\\server\\a',
      '源码/购物车.ts',
    ],
    none: [
      '',
      '?q',
      'javascript:alert(1)',
      'java\tscript:x',
      'data:text/html,x',
      'tel:123',
      'localhost:3000',
      'vscode://file/a',
    ],
  };
  for (const [kind, addresses] of Object.entries(kinds)) {
    for (const address of addresses)
      assert.equal([isAllowedLink(address), isFileAddress(address)], [kind === 'web', kind === 'file'], address);
  }
});

test('a link names a file and its lines in any of the usual ways', async () => {
  const { follow, write } = start();
  const path = write('src/cart.ts', CODE);
  for (const [address, lines] of [
    ['src/cart.ts'],
    ['src/cart.ts#total'],
    ['src/cart.ts#L2', [2, 2]],
    ['./src/cart.ts#L2-L3', [2, 3]],
    ['src/cart.ts#L3-2', [2, 3]],
    ['src/cart.ts#L2C4-L3C1', [2, 3]],
    ['src/cart.ts?plain=1#L2', [2, 2]],
    ['/src/cart.ts#2', [2, 2]],
    ['src\\cart.ts:2:7', [2, 2]],
    ['src/cart.ts：2-3', [2, 3]],
    [`${path}:2`, [2, 2]],
    [`${pathToFileURL(path).href}#L2`, [2, 2]],
  ]) {
    const expected = { ok: true, status: 200, kind: 'text', path, text: CODE, ...(lines && { lines }) };
    assert.equal(await follow(address), expected, address);
  }
});

test('a name keeps its spaces, marks and accents, escaped or not', async () => {
  const { follow, write } = start();
  for (const [name, address] of [
    ['我的 文件.ts', encodeURI('我的 文件.ts')],
    ['100%.txt', '100%.txt'],
    ['a%20b.txt', 'a%20b.txt'],
    ['C#/Main.cs', 'C#/Main.cs:2'],
    ['app/[id]/page.tsx', 'app/%5Bid%5D/page.tsx'],
    ['cafe\u0301.md', 'caf\u00e9.md'],
  ]) {
    const path = write(name, CODE);
    assert.is((await follow(address)).path, path, address);
  }
});

test('text reads the same however it was saved, or the refusal names the cause', async () => {
  const { follow, refusal, write } = start();
  write('bom.ts', `\uFEFF${CODE.replaceAll('\n', '\r\n')}`);
  write('wide.ts', Buffer.from(`\uFEFF${CODE}`, 'utf16le'));
  for (const name of ['bom.ts', 'wide.ts']) assert.is((await follow(name)).text, CODE);
  write('gbk.ts', Buffer.from([0xbc, 0xc6, 0xbb, 0xae]));
  write('app.bin', Buffer.from([1, 0, 2]));
  write('large.log', 'x'.repeat(2_000_001));
  write('large.png', Buffer.alloc(8_000_001));
  write('src/a.ts', CODE);
  assert.equal(
    await Promise.all(
      ['gbk.ts', 'app.bin', 'large.log', 'large.png', 'src/', 'new.ts', 'a%00b'].map((name) => refusal(name)),
    ),
    [
      'PLAN_WRONG_ENCODING',
      'PLAN_BINARY',
      'PLAN_TOO_LARGE',
      'PLAN_TOO_LARGE',
      'PLAN_NOT_A_FILE',
      'PLAN_NOT_FOUND',
      'PLAN_NOT_FOUND',
    ],
  );
});

test("a relative link starts from the plan's folder, and then from the workspace", async () => {
  const { follow, write } = start();
  const [beside, , code] = [write('plans/mockup.png', PNG), write('mockup.png', PNG), write('src/cart.ts', CODE)];
  const from = 'plans/checkout.md';
  assert.equal(await follow('./mockup.png', { from, only: 'picture' }), {
    ok: true,
    status: 200,
    kind: 'picture',
    path: beside,
    mediaType: 'image/png',
    data: PNG.toString('base64'),
  });
  for (const address of ['src/cart.ts', '../src/cart.ts']) assert.is((await follow(address, { from })).path, code);
});

test('nothing is read outside the workspace, of secrets, or in the name of a picture', async () => {
  const { follow, refusal, write, workspace, post } = start();
  const outside = join(scratch(), 'notes.txt');
  writeFileSync(outside, CODE);
  symlinkSync(outside, join(workspace, 'out.txt'));
  symlinkSync(write('.env', 'KEY=1'), join(workspace, 'logo.png'));
  for (const name of ['.git/config', 'deploy/.ssh/config', 'tls.pem', 'a.txt', '.env.example']) write(name, CODE);
  assert.is(await refusal(outside), 'PLAN_OUTSIDE_WORKSPACE');
  assert.is(await refusal('notes.txt', { from: outside }), 'PLAN_NOT_FOUND');
  assert.is(await refusal('%2e%2e/%2e%2e/missing.txt'), 'PLAN_NOT_FOUND');
  assert.is(await refusal('../missing.txt'), 'PLAN_OUTSIDE_WORKSPACE');
  assert.is(await refusal('out.txt'), 'PLAN_LINKS_OUTSIDE');
  for (const name of ['.env', 'logo.png', '.git/config', 'deploy/.ssh/config', 'tls.pem'])
    assert.is(await refusal(name), 'LINK_TO_SECRET', name);
  assert.is(await refusal('a.txt', { only: 'picture' }), 'LINK_NOT_A_PICTURE');
  assert.is((await follow('.env.example')).text, CODE);
  await post('settings', { planReview: false });
  assert.is(await refusal('a.txt'), 'FEATURE_OFF');
});

test("another project's file of the same name never stands in, though the session is not loaded", async () => {
  const [mine, other] = [scratch(), scratch()];
  for (const folder of [mine, other]) mkdirSync(join(folder, 'src'));
  writeFileSync(join(other, 'src/theirs.ts'), CODE);
  for (const folder of [mine, other]) writeFileSync(join(folder, 'src/both.ts'), folder);
  const listen = () => () => {};
  const stored = async (id) => (id === 'stored' ? { isChildAgent: false, project: mine, entries: [] } : undefined);
  const { follow, refusal } = start({
    ports: {
      workspaces: { roots: () => [other, mine], sessionDirectory: () => undefined },
      sessions: { loaded: () => undefined, stored, onEntry: listen, onFork: listen, onIdle: listen },
    },
  });
  assert.is((await follow('src/both.ts', { sessionId: 'stored' })).text, mine);
  assert.is(await refusal('src/theirs.ts', { sessionId: 'stored' }), 'PLAN_NOT_FOUND');
  assert.is(await refusal('src/both.ts'), 'PLAN_AMBIGUOUS_PATH');
});

test.run();
