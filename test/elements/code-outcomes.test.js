import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { CodePlacer } from '../../elements/change-review/change-review-panel/comments/code-placer.ts';
import { CurrentFiles } from '../../elements/change-review/change-review-panel/comments/current-files.ts';
import { lineAnchor } from '../../elements/change-review/change-review-panel/comments/line-anchor.ts';
import { LineTracker } from '../../elements/change-review/change-review-panel/comments/line-tracker.ts';
import { Contents } from '../../elements/change-review/change-review-panel/source/contents.ts';
import { toChangedFile } from '../../elements/change-review/change-review-panel/source/given-files.ts';
import { placeAll } from '../../elements/feedback/placer.ts';
import { suite } from '../support/suite.js';

const test = suite('what becomes of a comment on code');
const PROPERTY = { seed: 14, numRuns: Number(process.env.RUNS ?? 300) };

const textOf = (lines) => lines && lines.map((line) => `${line}\n`).join('');

/** Sends a comment on lines of `seen` while the file is `sent`, and gives its status and lines once the file is `now`. */
async function outcome({ seen, sent = seen, now, lines: [first, last = first], kind = 'comment', text = 'x', side }) {
  const contents = new Contents(
    () => Promise.reject(new Error('Not kept')),
    () => {},
  );
  const fileOf = (lines) => toChangedFile({ path: 'a.js', before: '', after: textOf(lines) }, contents);
  const placerOf = (lines, stage) =>
    new CodePlacer(
      new CurrentFiles({ files: [fileOf(lines)], skipped: [], gaps: [] }),
      new LineTracker(contents, () => {}),
      () => stage,
    );
  const source = contents.textOf(fileOf(seen).after.hash);
  const anchor = lineAnchor(source, { start: first - 1, end: last }, { path: 'a.js', side: side ?? 'after' });
  const sending = placerOf(sent);
  const [draft] = await placeAll(sending, [{ id: 'c', kind, text, anchor }]);
  const reading = placerOf(now, 'done');
  const [placed] = await placeAll(reading, [sending.rebase(draft)]);
  return [placed.status, ...(reading.linesOf(placed) ?? [])];
}

const CODE = [
  '/**',
  ' * Fetches a page.',
  ' */',
  'function load(url) {',
  '  const limit = 100;',
  '  log(secret);',
  '',
  '  return retry(url, limit);',
  '}',
  '',
  '/**',
  ' * Saves a page.',
  ' */',
  'function save(page) {',
  '  store.put(page);',
  '}',
];
const HELPER = ['/**', ' * Waits.', ' */', 'function wait() {', '  sleep();', '}', ''];
const edit = (line, count, ...lines) => CODE.toSpliced(line - 1, count, ...lines);
const replace = (text) => ({ kind: 'replace', text });
const remove = { kind: 'delete', text: '' };

const CASES = {
  'lines added above only move it': [{ lines: [5], now: edit(1, 0, 'import a;') }, ['unchanged', 6, 6]],
  'a block does not take in lines added below it': [
    { lines: [5, 6], now: edit(7, 0, '  check();') },
    ['unchanged', 5, 6],
  ],
  'a block does not take in a like block added above': [
    { lines: [1, 9], now: edit(1, 0, ...HELPER) },
    ['unchanged', 8, 16],
  ],
  'a block does not take in a like block added below': [
    { lines: [1, 9], now: edit(11, 0, ...HELPER) },
    ['unchanged', 1, 9],
  ],
  'a line added inside changes it': [{ lines: [5, 6], now: edit(6, 0, '  check();') }, ['changed', 5, 7]],
  'an edit changes it, without its new neighbours': [
    { lines: [5], now: edit(5, 1, '  check();', '  const limit = 5;', '  wait();') },
    ['changed', 6, 6],
  ],
  'indentation is a change': [{ lines: [5], now: edit(5, 1, '\tconst limit = 100;') }, ['changed', 5, 5]],
  'other code in its very place is a change': [{ lines: [6], now: edit(6, 1, '  audit();') }, ['changed', 6, 6]],
  'an empty line can be unchanged': [{ lines: [7], now: edit(1, 0, 'import a;') }, ['unchanged', 8, 8]],
  'a function that moved is unchanged': [
    { lines: [11, 16], now: [...CODE.slice(10), '', ...CODE.slice(0, 9)] },
    ['unchanged', 1, 6],
  ],
  'a deleted line is removed': [{ lines: [6], now: edit(6, 1) }, ['removed']],
  'a deleted file is removed': [{ lines: [6], now: undefined }, ['removed']],

  'a suggestion that was taken is applied': [
    { lines: [5], ...replace('  const limit = 5;'), now: edit(5, 1, '  const limit = 5;') },
    ['applied', 5, 5],
  ],
  'also if it is indented anew, among other edits': [
    { lines: [6], ...replace('audit();\n'), now: edit(5, 2, '  let most = 1;', '  more();', '  audit();') },
    ['applied', 7, 7],
  ],
  'also if it only adds a line': [
    { lines: [6], ...replace('  log(secret);\n  flush();'), now: edit(7, 0, '  flush();') },
    ['applied', 6, 7],
  ],
  'also if it only drops a line': [
    { lines: [5, 6], ...replace('  const limit = 100;'), now: edit(6, 1) },
    ['applied', 5, 5],
  ],
  'another edit than the suggested one is only a change': [
    { lines: [5], ...replace('  const limit = 5;'), now: edit(5, 1, '  const limit = 50;') },
    ['changed', 5, 5],
  ],
  'a suggestion that stands beside the old line is not applied': [
    { lines: [5], ...replace('  const limit = 5;'), now: edit(6, 0, '  const limit = 5;') },
    ['unchanged', 5, 5],
  ],
  'a suggestion that was made elsewhere is not applied': [
    { lines: [6], ...replace('  audit();'), now: edit(15, 1, '  audit();') },
    ['unchanged', 6, 6],
  ],
  'a suggestion of other spaces has to match exactly': [
    { lines: [5], ...replace('    const limit = 100;'), now: edit(5, 1, '\tconst limit = 100;') },
    ['changed', 5, 5],
  ],
  'a line that went instead of being replaced is removed': [
    { lines: [6], ...replace('  audit();'), now: edit(6, 1) },
    ['removed'],
  ],

  'a deletion that was made is applied': [{ lines: [6], ...remove, now: edit(6, 1) }, ['applied']],
  'also beside an edit': [{ lines: [6], ...remove, now: edit(5, 2, '  const limit = 5;') }, ['applied']],
  'also of a block that begins like the next': [{ lines: [1, 10], ...remove, now: edit(1, 10) }, ['applied']],
  'a line that was commented out is not deleted': [
    { lines: [6], ...remove, now: edit(6, 1, '  // log(secret);') },
    ['changed', 6, 6],
  ],
  'a short line that moved is not deleted': [
    { lines: [6], ...remove, now: edit(15, 0, '  log(secret);').toSpliced(5, 1) },
    ['unchanged', 14, 14],
  ],
  'half a deletion is a change': [{ lines: [5, 6], ...remove, now: edit(6, 1) }, ['changed', 5, 5]],

  'an old line that stays away is unchanged': [
    { lines: [6], side: 'before', sent: edit(6, 1), now: edit(6, 1).with(0, '/*') },
    ['unchanged'],
  ],
  'an old line that comes back is changed': [{ lines: [6], side: 'before', sent: edit(6, 1), now: CODE }, ['changed']],
  'an old line of a file that stays deleted is unchanged': [
    { lines: [6], side: 'before', sent: null, now: null },
    ['unchanged'],
  ],
  'an edit from before the comment was sent is not its outcome': [
    { lines: [5], sent: edit(5, 1, '  const limit = 7;'), now: edit(5, 1, '  const limit = 7;').with(0, '/*') },
    ['unchanged'],
  ],
};

for (const [name, [given, expected]] of Object.entries(CASES))
  test(name, async () => assert.equal(await outcome({ seen: CODE, ...given }), expected));

/** Like lines are what confuses a diff. */
const filler = fc.array(fc.constantFrom('}', '', '  step();', '  return;', '// note'), { maxLength: 8 });
const block = fc.tuple(filler, filler).map(([above, below]) => [...above, 'doTheWork(carefully);', ...below]);

test('whatever happens around them, untouched lines are unchanged and nothing on them is applied', async () => {
  const request = fc.constantFrom({}, remove, replace('  step();'), replace('doOtherWork();'));
  const stays = async ([oldAbove, oldBelow, above, below], passage, asked) => {
    const lines = [oldAbove.length + 1, oldAbove.length + passage.length];
    const seen = [...oldAbove, ...passage, ...oldBelow];
    const found = await outcome({ seen, now: [...above, ...passage, ...below], lines, ...asked });
    assert.equal(found, ['unchanged', above.length + 1, above.length + passage.length]);
  };
  await fc.assert(fc.asyncProperty(fc.tuple(filler, filler, filler, filler), block, request, stays), PROPERTY);
});

test('a suggestion or deletion that is carried out to the letter is applied', async () => {
  const isApplied = async (above, below, passage, wanted) => {
    const asked = wanted.length > 0 ? replace(textOf(wanted)) : remove;
    const lines = [above.length + 1, above.length + passage.length];
    const seen = [...above, ...passage, ...below];
    assert.is((await outcome({ seen, now: [...above, ...wanted, ...below], lines, ...asked }))[0], 'applied');
  };
  await fc.assert(fc.asyncProperty(filler, filler, block, filler, isApplied), PROPERTY);
});

test.run();
