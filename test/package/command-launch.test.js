import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import * as assert from 'uvu/assert';
import { startStandalone } from '../../adapters/standalone/server.ts';
import { useBrowser } from '../support/browser.js';
import { Command, stopCommands } from '../support/command.js';
import { Panel } from '../support/panel.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the address that a browser is started with', { timeout: 120_000 });
const newContext = useBrowser(test);
test.afterEach(stopCommands);

/** Runs the command with a stand-in for a browser, which notes its arguments and its environment. */
async function launch(args, stream) {
  const cwd = scratch();
  const BROWSER = join(cwd, 'browser');
  writeFileSync(join(cwd, 'plan.md'), '# Private plan\n');
  writeFileSync(BROWSER, `#!/bin/sh\nenv > environment\nprintf %s "$*" > arguments\n`);
  chmodSync(BROWSER, 0o755);
  const run = new Command(args, { cwd, env: { BROWSER } });
  const printed = await run.url(stream);
  const opened = await eventually(() => new URL(readFileSync(join(cwd, 'arguments'), 'utf8')));
  assert.not.match(opened.href + readFileSync(join(cwd, 'environment'), 'utf8'), printed.searchParams.get('token'));
  return { run, printed, opened };
}

async function visit(address, context) {
  const page = await (context ?? (await newContext())).newPage();
  await page.goto(String(address));
  return page;
}

/** The status of trading an address's code for the token. */
async function trade(address, headers) {
  const { origin, searchParams } = new URL(address);
  const { status } = await fetch(`${origin}/api/review-kit/launch`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ code: searchParams.get('launch') }),
  });
  return status;
}

async function assertUseless(opened) {
  const headers = { authorization: `Bearer ${opened.searchParams.get('launch')}` };
  const { status } = await fetch(`${opened.origin}/api/review-kit/status`, { headers });
  assert.equal([status, await trade(opened)], [401, 401]);
}

const showsPlan = (page) => page.getByRole('heading', { name: 'Private plan' }).waitFor();

test('review: it opens the page once, and a reload, a second tab and the printed address go on working', async () => {
  const { run, printed, opened } = await launch(['review', 'plan.md']);
  const page = await visit(opened);
  await showsPlan(page);
  assert.is(page.url(), `${opened.origin}/`);
  assert.equal(await page.context().cookies(), []);
  await assertUseless(opened);
  await (await visit(opened)).getByRole('heading', { name: 'This address is incomplete or out of date' }).waitFor();

  await showsPlan(await visit(printed));
  await showsPlan(await visit(opened, page.context()));
  await page.reload();
  await (await new Panel(page).ready()).button('Accept plan').click();
  assert.is(await run.exited, 0);
});

test('review: a reload works in a browser that stores nothing', async () => {
  const { opened } = await launch(['review', 'plan.md']);
  const context = await newContext();
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Storage is blocked', 'SecurityError');
    };
  });
  const page = await visit(opened, context);
  await showsPlan(page);
  await page.reload();
  await showsPlan(page);
  await assertUseless(opened);
});

test('review: a code that no browser took ends when the printed address is opened', async () => {
  const { printed, opened } = await launch(['review', 'plan.md']);
  await showsPlan(await visit(printed));
  await assertUseless(opened);
});

test('serve: the gallery reaches its host, after a reload too, and the code is then useless', async () => {
  const { opened } = await launch(['serve', '--port', '0'], 'stdout');
  const page = await (await newContext()).newPage();
  for (const load of [() => page.goto(`${opened.href}#tour`), () => page.reload()]) {
    await load();
    await page.getByText('No memories yet').waitFor({ state: 'attached' });
    assert.is(page.url(), `${opened.origin}/#tour`);
  }
  await assertUseless(opened);
});

test('a code is refused to another site, serves one of two at once, and expires', async () => {
  const server = await startStandalone({ dataDir: scratch(), port: 0 });
  try {
    const address = server.launchAddress();
    assert.is(await trade(address, { 'sec-fetch-site': 'cross-site' }), 403);
    assert.equal((await Promise.all([trade(address), trade(address)])).sort(), [200, 401]);

    const unused = server.launchAddress();
    const later = Date.now() + 120_000;
    mock.method(Date, 'now', () => later);
    assert.is(await trade(unused), 401);
  } finally {
    mock.restoreAll();
    await server.close();
  }
});

test.run();
