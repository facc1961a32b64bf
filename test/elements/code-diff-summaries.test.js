import * as assert from 'uvu/assert';
import { textContentOf } from '../../host/contract/checkpoints/text.ts';
import { useDiff } from '../support/code-diff.js';
import { suite } from '../support/suite.js';

const test = suite("a code diff's summaries and pictures");
const { show, open } = useDiff(test);

const ABSENT = { kind: 'absent' };
const BINARY = textContentOf(Uint8Array.of(0xd6, 0, 1));
const GBK = textContentOf(Uint8Array.of(0xd6, 0xd0, 0x0a));
const FOLDER = { kind: 'folder', mode: 0o755 };
const file = (hash, size = 2048, mode = 0o644) => ({ kind: 'file', hash, size, mode });
const link = (target) => ({ kind: 'link', target });
const text = (words, encoding) => ({ kind: 'text', text: words, encoding });
const change = (before, after, more) => ({ change: { path: 'a', before, after, ...more } });
const sides = (original, modified) => ({ original, modified });

/** What is given, then the summary, then the changed lines. */
const CASES = {
  nothing: [{}, 'Nothing to compare.'],
  'equal texts': [sides('a\n', 'a\n'), 'No changes.'],
  'a file that is loading': [{ ...change(file('1'), file('2')), original: 'a\n' }, 'Loading…'],
  'a rename': [
    change(file('1'), file('1'), { formerPath: 'b\u202e' }),
    'Renamed from b<U+202E> | The content is unchanged.',
  ],
  'a mode with an edit': [
    { ...change(file('1'), file('2', 2, 0o755)), ...sides('a\n', 'b\n') },
    'Mode changed from 644 to 755. It is now executable.',
    '−a +b',
  ],
  'a private mode': [
    change(file('1'), file('1', 2, 0o600)),
    'Mode changed from 644 to 600. | The content is unchanged.',
  ],
  'a new script': [{ ...change(ABSENT, file('1', 2, 0o755)), modified: 'a\n' }, 'Executable file, mode 755.', '+a'],
  'a new link': [change(ABSENT, link('../x')), 'New link to ../x'],
  'a moved link': [change(link('x'), link('y')), 'The link pointed to x | The link now points to y'],
  'a file that became a link': [
    { ...change(file('1'), link('y')), original: 'a\n' },
    'A link took the place of a file. | The link now points to y',
    '−a',
  ],
  'a new folder': [change(ABSENT, FOLDER), 'New empty folder.'],
  'a deleted folder': [change(FOLDER, ABSENT), 'Deleted empty folder.'],
  'a new empty file': [{ modified: '' }, 'New empty file.'],
  'a deleted empty file': [{ original: '', modified: null }, 'Deleted empty file.'],
  'an emptied file': [sides('a\n', ''), 'The file is now empty.', '−a'],
  'a binary': [
    { ...change(file('1'), file('2', 2050)), ...sides(BINARY, BINARY) },
    'Binary file changed. Size: 2,048 B → 2,050 B.',
  ],
  'a file in GBK': [sides(GBK, GBK), 'This file is not UTF-8, so its lines cannot be shown.'],
  'a file that was in GBK': [
    sides(GBK, '中\n'),
    'The earlier version is not UTF-8, so its lines cannot be shown.',
    '+中',
  ],
  'text that became binary': [
    sides('a\n', BINARY),
    'This was text, and is now binary. Only the earlier text is shown.',
    '−a',
  ],
  'a file that grew too large': [
    sides('a\n', { kind: 'oversized' }),
    'This file is too large to compare line by line.',
  ],
  'a side that was skipped': [
    { ...change({ kind: 'skipped', reason: 'ignored' }, file('1')), modified: 'a\n' },
    'The earlier version was not saved, so it cannot be compared: it is ignored. Size: 2 KB.',
  ],
  'an encoding': [
    sides(text('a\n', 'utf-16le'), text('a\n', 'utf-8-bom')),
    'Encoding changed from UTF-16LE to UTF-8 with BOM. The text is unchanged.',
  ],
  'a doubled BOM': [
    sides(text('a\n', 'utf-8-bom'), text('\uFEFFa\n', 'utf-8-bom')),
    'Encoding changed from UTF-8 with BOM to UTF-8 with a second BOM. The text is unchanged.',
  ],
  'a lost BOM with an edit': [
    sides('\uFEFFa\nb\n', 'a\nc\n'),
    'Encoding changed from UTF-8 with BOM to UTF-8.',
    '−b +c',
  ],
  'line endings': [
    sides('a\r\nb\r\n', 'a\nb\n'),
    'Line endings changed from CRLF to LF. The text is unchanged. Mark every line',
  ],
  'some line endings': [
    sides('a\nb\n', 'a\r\nb\n'),
    'Line endings changed from LF to a mix of LF and CRLF. The text is unchanged.',
    '−a +a[CRLF]',
  ],
  'an edit in a CRLF file': [sides('a\r\nb\r\n', 'a\r\nc\r\n'), '', '−b +c'],
  'a lost last newline': [sides('a\n', 'a'), '', '−a +a[No newline at end of file]'],
  'hidden whitespace': [
    { ...sides('a b\n', '\ta  b \n'), hideWhitespace: true },
    'Only whitespace changed, and whitespace changes are hidden.',
  ],
  'a no-break space with whitespace hidden': [
    { ...sides('a b\n', 'a\u00a0b\n'), hideWhitespace: true },
    '',
    '−a b +a\u00a0b',
  ],
};

async function describe(diff) {
  const summary = (await diff.summary()).map((note) => note.replace(/\s+/g, ' ').trim());
  const changed = (await diff.lines()).filter(({ sign }) => sign);
  return [
    summary.join(' | '),
    changed.map((line) => line.sign + line.text + (line.badge ? `[${line.badge}]` : '')).join(' '),
  ];
}

for (const [name, [properties, summary, lines = '']] of Object.entries(CASES))
  test(`it says what is true of ${name}`, async () =>
    assert.equal(await describe(await show(properties)), [summary, lines]));

test('an edit is not drowned by a change of all line endings, which can still be shown', async () => {
  const diff = await show(sides('a\nb\n', 'a\r\nc\r\n'));
  const [summary, lines] = await describe(diff);
  assert.match(summary, 'Line endings changed from LF to CRLF.');
  assert.is(lines, '−b +c');
  await diff.button('Mark every line').click();
  assert.is((await describe(diff))[1], '−a −b +a[CRLF] +c[CRLF]');
});

test('a generated file is collapsed until it is opened, has a comment or is revealed', async () => {
  const generated = { ...change(file('1'), file('2'), { isGenerated: true }), ...sides('a\n', 'b\n') };
  const openers = [
    (diff) => diff.button('Show changes').click(),
    (diff) => diff.set({ marks: [{ side: 'after', first: 1, last: 1 }] }),
    (diff) => diff.call('revealLine', 'after', 1),
  ];
  for (const openIt of openers) {
    const diff = await show(generated);
    assert.equal(await diff.changes(), []);
    await openIt(diff);
    assert.equal(await diff.changes(), ['−a', '+b']);
  }
});

test('a property of the wrong kind is named', async () => {
  for (const [name, value] of [
    ['original', 7],
    ['modified', { kind: 'text' }],
    ['change', { path: 'a' }],
  ])
    assert.match(await (await show({ [name]: value })).root.getByRole('alert').innerText(), `“${name}” must`);
});

test('it follows the language of the page', async () => {
  const diff = await (
    await open()
  ).show({ ...change(ABSENT, file('1', 2, 0o755)), modified: 'a\n', commentable: true });
  await diff.page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await diff.button('批注第 1 行').waitFor();
  assert.match((await diff.summary())[0], '可执行文件');
});

const GIF = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
const picture = (data, mediaType = 'image/gif') => ({ kind: 'picture', mediaType, data });
const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${content}</svg>`;

test('pictures show before and after, and a broken one says so', async () => {
  const diff = await show({ ...change(file('1', 42), file('2')), ...sides(picture(GIF), picture('AAAA')) });
  await diff.root.getByText('1 × 1 · 42 B').waitFor();
  await diff.root.getByText('This picture could not be shown.').waitFor();
  await diff.set({ modified: picture(GIF) });
  await diff.root.getByRole('img', { name: 'After' }).waitFor();
  await diff.set({ modified: picture(GIF, 'text/html') });
  assert.is(await diff.root.locator('img').count(), 1);
});

test('an SVG runs nothing and fetches nothing, and its lines are shown too', async () => {
  const diff = await open();
  const url = new URL('/fetched', diff.page.url()).href;
  const active = svg(
    `<script>fetch('${url}')</script><image href="${url}" onerror="fetch('${url}')"/><style>@import '${url}';</style>`,
  );
  const requests = [];
  diff.page.on('request', (request) => requests.push(request.url()));
  await diff.show({ path: 'a.svg', original: picture(btoa(active), 'image/svg+xml'), modified: active });
  for (const name of ['Before', 'After'])
    await diff.root.getByRole('img', { name }).evaluate((image) => image.decode());
  await diff.root.locator('.code-string').first().waitFor();
  assert.not.ok(requests.includes(url));
  assert.equal(await diff.changes(), [`+${active}`]);
});

test('an SVG that multiplies its shapes is not drawn', async () => {
  const level = (_, depth) => `<g id="g${depth + 1}">${`<use href="#g${depth}"/>`.repeat(10)}</g>`;
  const nested = (depth) => svg(`<rect id="g0" width="1" height="1"/>${Array.from({ length: depth }, level).join('')}`);
  const diff = await show({ path: 'a.svg', original: nested(2), modified: nested(9) });
  await diff.root.getByText('This picture is too complex to draw.').waitFor();
  assert.equal(await diff.root.locator('img').evaluateAll((images) => images.map(({ alt }) => alt)), ['Before']);
});

test.run();
