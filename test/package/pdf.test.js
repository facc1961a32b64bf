import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import * as assert from 'uvu/assert';
import { createHost } from '../../dist/host.js';
import { browserPlaces } from '../../host/reviews/pdf/find-browser.ts';
import { findBrowser } from '../support/find-browser.js';
import { scratch } from '../support/paths.js';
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
