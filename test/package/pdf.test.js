import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getDocumentProxy } from 'unpdf';
import * as assert from 'uvu/assert';
import { createHost } from '../../dist/host.js';
import { browserPlaces } from '../../host/reviews/pdf/find-browser.ts';
import { findBrowser } from '../support/find-browser.js';
import { root, scratch } from '../support/paths.js';
import { everyConstruct } from '../support/printed-sample.js';
import { pagesOfPdf, reviewText, sampleReview, storeReviews } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('printing reviews', { timeout: 90_000 });
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

/** The built host over some reviews. `rows` waits until none is being printed. */
async function start(print, reviews, dataDir = scratch()) {
  await storeReviews(dataDir, reviews);
  const host = createHost({ dataDir, print, admit: () => {} });
  hosts.push(host);
  const call = (route, body) =>
    host.fetch(
      new Request(
        `http://127.0.0.1/api/review-kit/${route}`,
        body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
      ),
    );
  const list = async () => (await (await call('reviews')).json()).rows;
  const rows = () =>
    eventually(
      async () => ((found) => (assert.ok(found.every(({ file }) => file !== 'generating')), found))(await list()),
      60_000,
    );
  return { call, list, rows, dataDir, files: () => readdirSync(join(dataDir, 'review-files')) };
}

/** A stand-in for a browser, which logs when it starts and where its profile is. */
function fakeBrowser(body) {
  const program = join(scratch(), 'fake browser; echo');
  writeFileSync(
    program,
    `#!${process.execPath}\nconst log = (line) => require('fs').appendFileSync(__filename + '.log', line + '\\n');\nlog('start ' + process.argv.find((flag) => flag.startsWith('--user-data-dir=')).slice(16));\n${body}`,
  );
  chmodSync(program, 0o755);
  return { program, log: () => readFileSync(`${program}.log`, 'utf8').trim().split('\n') };
}

test('a PDF is A4 with page numbers, its English and Chinese can be extracted, and it fetches nothing', async () => {
  let requests = 0;
  const server = createServer((_request, response) => response.end(String(requests++))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const text = `${reviewText()}\n\n![a chart](${url}) <img src="${url}"> <script>alert(1)</script>\n\n${'A long paragraph.\n\n'.repeat(40)}The very end.`;
  const { call, rows, files } = await start({ browser: findBrowser() }, [
    sampleReview(1, { title: 'Store <b>& more', text }),
  ]);
  const [row] = await rows();
  server.close();
  assert.equal([row.fallback, row.file, files(), requests], [undefined, 'pdf', [`${row.id}.pdf`], 0]);

  const bytes = Buffer.from(await (await call(`reviews/file?id=${row.id}`)).arrayBuffer());
  const pages = await pagesOfPdf(bytes);
  for (const words of [
    'Store <b>& more',
    'We moved the store to SQLite',
    '复盘:数据库迁移',
    'a chart',
    '<script>alert(1)</script>',
    `1 / ${pages.length}`,
  ])
    assert.ok(pages[0].includes(words), words);
  assert.match(pages.at(-1), `The very end.\n${pages.length} / ${pages.length}`);
  const [, , width, height] = (await (await getDocumentProxy(new Uint8Array(bytes))).getPage(1)).view;
  assert.equal(
    [width, height].map((points) => Math.round((points / 72) * 25.4)),
    [210, 297],
  );
});

test('a PDF has what the page renders, inside its margins, and short cells stay whole', async () => {
  const deep = `${'> '.repeat(40)}Deepest`;
  const review = sampleReview(1, { text: `${everyConstruct}\n${deep}` });
  const { call, rows } = await start({ browser: findBrowser() }, [review]);
  assert.is((await rows())[0].fallback, undefined);
  const bytes = await (await call(`reviews/file?id=${review.id}`)).arrayBuffer();
  const text = (await pagesOfPdf(bytes.slice(0))).join('\n');
  for (const words of [
    ...['Cron Rejected It would', '定时任务 已否决', 'Quarterly10 Quarterly11', 'Value11'],
    ...['src/**/*.ts', '__init__.py', 'C:\\Users\\ci\\.sdk', '(https://example.com/guide)', '<U+202E>'],
    ...['Goal: one line.\nRisk: another.', 'WARNING', '$5 to $10', 'ω', '30.', 'Folded words.', 'A footnote.'],
    ...['ends here', 'Pager', 'Step15', 'not a diagram', 'Shown as plain text', 'Deepest'],
  ])
    assert.ok(text.includes(words), words);
  assert.not.match(text, /\*\*bold|<kbd>|<details>|\[!WARNING|\\sum|-->|\|---/);

  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    const cutOff = items.filter(({ transform, width }) => ((transform[4] + width) / 72) * 25.4 > 191);
    assert.equal(cutOff, []);
  }
});

test('text with no font falls back to Markdown, names the characters, and can be tried again', async () => {
  // Only Linux lets a process be given fewer fonts. Elsewhere, no system has a font for this script.
  const [config, missing] = [join(scratch(), 'fonts.conf'), process.platform === 'linux' ? '复盘' : '𖿠𖿡'];
  writeFileSync(
    config,
    '<fontconfig><dir>/usr/share/fonts</dir><selectfont><rejectfont><pattern><patelt name="lang"><string>zh-cn</string></patelt></pattern><glob>*CJK*</glob></rejectfont></selectfont></fontconfig>',
  );
  const review = sampleReview(1, { text: `Review ${missing}` });
  process.env.FONTCONFIG_FILE = config;
  const { call, rows, files } = await start({ browser: findBrowser() }, [review]);
  const [row] = await rows().finally(() => delete process.env.FONTCONFIG_FILE);
  assert.equal(
    [row.file, row.fallback, await (await call(`reviews/file?id=${row.id}`)).text()],
    ['md', { kind: 'no-font', detail: missing }, review.text],
  );

  await call('reviews/print', { id: row.id });
  const [again] = await rows();
  const kind = process.platform === 'linux' ? 'pdf' : 'md';
  assert.equal([again.file, files(), again.fallback === undefined], [kind, [`${row.id}.${kind}`], kind === 'pdf']);
});

test('no browser, one that fails and one that hangs each give Markdown and the reason, one print at a time', async () => {
  const fallbackOf = async (print, count = 1) => {
    const reviews = Array.from({ length: count }, (_, number) => sampleReview(number));
    const [{ file, fallback }] = await (await start(print, reviews)).rows();
    return [file, fallback.kind, fallback.detail];
  };
  assert.equal(await fallbackOf({ browser: '/no/such/browser' }), ['md', 'no-browser', '/no/such/browser']);
  const failing = fakeBrowser("setTimeout(() => { log('end'); process.exit(3); }, 50);");
  assert.equal(await fallbackOf({ browser: failing.program }, 3), ['md', 'failed', 'the browser ended early (code 3)']);
  assert.equal(
    failing.log().map((line) => line.split(' ')[0]),
    ['start', 'end', 'start', 'end', 'start', 'end'],
  );
  assert.not(existsSync(failing.log()[0].slice(6)), 'the profile is thrown away');
  assert.equal(await fallbackOf({ browser: fakeBrowser('setInterval(() => {}, 1000);').program, timeoutMs: 300 }), [
    'md',
    'failed',
    'printing took over 0.3 seconds',
  ]);
});

/** A browser that never answers, and logs its process id and its flags. */
function hangingBrowser() {
  const { program, log } = fakeBrowser(
    'log(JSON.stringify([process.pid, process.argv])); setInterval(() => {}, 1000);',
  );
  const started = () =>
    eventually(() => {
      const [pid, flags] = JSON.parse(log()[1]);
      return { pid, flags, profile: log()[0].slice(6) };
    });
  return { program, started };
}

/** In a container with no init process, one that has ended can stay listed. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('the browser is local whatever the environment says, opens no port, and goes when the host closes', async () => {
  let requests = 0;
  const grid = createServer((_request, response) => response.end(String(requests++))).listen(0, '127.0.0.1');
  await once(grid, 'listening');
  Object.assign(process.env, { SELENIUM_REMOTE_URL: `http://127.0.0.1:${grid.address().port}`, PWDEBUG: '1' });
  try {
    const browser = hangingBrowser();
    await (await start({ browser: browser.program }, [sampleReview(1)])).list();
    const { pid, flags, profile } = await browser.started();
    assert.equal(
      [requests, flags.filter((flag) => /^--(?:remote-debugging|headless)/.test(flag)).sort()],
      [0, ['--headless', '--remote-debugging-pipe']],
    );
    assert.is(flags.includes('--no-sandbox'), process.getuid?.() === 0);
    await hosts.pop().close();
    await eventually(() => assert.equal([isRunning(pid), existsSync(profile)], [false, false]));
  } finally {
    delete process.env.SELENIUM_REMOTE_URL;
    delete process.env.PWDEBUG;
    grid.close();
  }
});

test('a host that is killed during a print leaves no browser and no profile', async () => {
  const browser = hangingBrowser();
  const options = { dataDir: scratch(), print: { browser: browser.program } };
  await storeReviews(options.dataDir, [sampleReview(1)]);
  const script = `
    const { createHost } = await import(${JSON.stringify(pathToFileURL(join(root, 'dist/host.js')))});
    await createHost({ ...${JSON.stringify(options)}, admit() {} }).fetch(new Request('http://127.0.0.1/api/review-kit/reviews'));`;
  const host = spawn(process.execPath, ['--input-type=module', '--eval', script], { stdio: 'inherit' });
  const { pid, profile } = await browser.started().finally(() => host.kill('SIGKILL'));
  await eventually(() => assert.equal([isRunning(pid), existsSync(profile)], [false, false]));
});

test("only the printing program imports Playwright, so the host's process never loads it", () => {
  const scripts = readdirSync(join(root, 'dist')).filter((name) => name.endsWith('.js'));
  assert.equal(
    scripts.filter((name) => readFileSync(join(root, 'dist', name), 'utf8').includes('playwright-core')),
    ['print-process.js'],
  );
});

test('a review that is deleted during its print leaves no file', async () => {
  const slow = fakeBrowser("setInterval(() => require('fs').existsSync(__filename + '.go') && process.exit(1), 20);");
  const { call, list, files } = await start({ browser: slow.program }, [sampleReview(1), sampleReview(0)]);
  const [{ id }, other] = await list();
  await eventually(slow.log);
  await call('reviews/delete', { id });
  writeFileSync(`${slow.program}.go`, '');
  await eventually(() => assert.equal(files(), [`${other.id}.md`]));
});

test('browsers are looked for where each system keeps them', () => {
  const windows = browserPlaces('win32', {
    'ProgramFiles(x86)': 'C:\\Program Files (x86)',
    LOCALAPPDATA: 'C:\\Users\\a\\AppData\\Local',
  });
  assert.is(windows[0], 'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe');
  assert.ok(windows.includes('C:\\Users\\a\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe'));
  assert.ok(browserPlaces('darwin', {}).includes('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'));
  assert.equal(
    browserPlaces('linux', { PATH: '.:/opt/bin' }).filter((path) => path.endsWith('chromium')),
    ['/opt/bin/chromium', '/usr/bin/chromium', '/snap/bin/chromium'],
  );
});

test.run();
