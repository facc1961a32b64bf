import { readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { IMPORTED_CANDIDATES } from '../../host/contract/memory/index.ts';
import { IDLE_PORTS, recordsIn, testHost } from '../support/host.js';
import * as old from '../support/legacy-home.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('importing from the replaced plugins');
const [REVIEWS, STATE] = ['dsh-thinking-review/reviews.json', 'dsh-thinking-review/state.json'];
const SESSION = { sessionId: 'session-rota' };

/** Starts a host, and resolves when its import has ended. */
async function start(home, options) {
  const rig = testHost({ importFrom: home, ports: IDLE_PORTS, print: { browser: false }, ...options });
  const settle = () => rig.get('/dsh-thinking-review/text');
  await settle();
  return {
    ...rig,
    settle,
    contractOf: rig.host.services.find(({ name }) => name === 'aiMood').value.getContract,
    async restart(more) {
      await rig.host.close();
      return start(home, { ...options, dataDir: rig.dataDir, ...more });
    },
    imports: async () => Object.fromEntries((await rig.get('imports')).imports.map((each) => [each.kind, each])),
    counts: async () => Object.fromEntries((await rig.get('imports')).imports.map(({ kind, count }) => [kind, count])),
    texts: () =>
      recordsIn(rig.dataDir, 'reviews')
        .map(({ text }) => text)
        .sort(),
    switches: () =>
      recordsIn(rig.dataDir, 'clarify')
        .filter(({ enabled }) => enabled)
        .map(({ sessionId }) => sessionId),
    offer: async () => (await rig.get('memory-candidates', { sessionId: IMPORTED_CANDIDATES })).offer,
    file: (id) => rig.host.fetch(new Request(`http://127.0.0.1/api/review-kit/reviews/file?id=${id}`)),
  };
}
const ALL = {
  planSettings: 1,
  observerSettings: 4,
  clarify: 1,
  requirements: 1,
  topics: 3,
  notes: 2,
  reviews: 2,
  lessons: 3,
};

test('everything arrives, and the old files are unchanged', async () => {
  const home = old.writeHome(old.everything());
  const before = old.fingerprint(home);
  const rig = await start(home);
  assert.equal(await rig.counts(), ALL);
  assert.equal(
    Object.values(await rig.imports()).flatMap(({ problems }) => problems),
    [],
  );
  assert.equal(rig.switches(), ['session-rota']);

  const { rows } = await rig.get('reviews');
  assert.equal(
    rows.map(({ id, file }) => [id, file]),
    [
      ['session-rota', 'md'],
      ['mmbkd2ko-pdf001', 'pdf'],
    ],
  );
  assert.equal(
    [rows[1].title, rows[1].summary, new Date(rows[1].createdAt).toISOString()],
    ['Greenhouse rota', 'As it was summed up.', '2026-03-04T05:06:07.000Z'],
  );
  assert.is(await (await rig.file('mmbkd2ko-pdf001')).text(), old.PDF);
  assert.is((await rig.get('reviews', { search: '浇水' })).rows.length, 1);

  assert.equal(rig.contractOf('session-rota'), old.oldContract('session-rota'));
  assert.is(rig.contractOf('session-held'), undefined);
  const contract = old.oldContract('session-rota');
  assert.equal(recordsIn(rig.dataDir, 'requirements'), [{ revisions: [{ contract }] }], 'only what is read is stored');
  assert.not.match(JSON.stringify(recordsIn(rig.dataDir, 'imports')), 'strict');

  const { settings, topics } = await rig.get('observer/overview');
  assert.equal(
    [topics.seen, topics.known],
    [['Frost days are not holidays.', '周日没有人值班。'], ['Frost days are not holidays.']],
  );
  assert.equal(
    [settings.language, settings.model, settings.interval, settings.checksPerTurn],
    ['zh', { provider: 'sample', model: 'small' }, 9, 2],
  );
  const { notes } = await rig.get('observer/notes', SESSION);
  assert.equal(
    notes.map(({ id, tag, origin, explanation }) => [id, tag, origin, explanation]),
    [
      ['n2', 'heads-up', 'auto', '周日被当作假日。'],
      ['n1', 'know', 'manual', undefined],
    ],
  );
  const { view } = await rig.get('observer', SESSION);
  assert.equal([view.note.id, view.stage, view.note.explanationLanguage], ['n2', 'offer', 'zh']);
  assert.equal(old.fingerprint(home), before);
});

test("the old limit on plans holds, unless the kit's own is set", async () => {
  let rig = await start(old.writeHome(old.everything()));
  const read = () => rig.get('plans/file', { path: rig.write('plan.md', 'x'.repeat(1235)) });
  assert.match((await read()).error.message, 'over the limit of 1234');
  rig = await rig.restart({ maxPlanBytes: 2000 });
  assert.is((await read()).status, 200);
});

test('lessons are candidates by project, and no memory until the person says so', async () => {
  const log = { isChildAgent: false, project: '/srv/greenhouse', entries: [] };
  const listen = () => () => {};
  const sessions = {
    loaded: () => undefined,
    stored: async () => log,
    onEntry: listen,
    onIdle: listen,
    onFork: listen,
  };
  const rig = await start(old.writeHome(old.everything()), { ports: { sessions } });
  assert.equal([(await rig.get('memories')).memories, (await rig.get('reviews')).projects], [[], [log.project]]);
  const { reviewId, project, candidates } = await rig.offer();
  assert.equal(
    [project, candidates.map(({ text }) => text)],
    [log.project, ['Holidays come from holidays.json.', '提醒按当地时间发送。']],
  );
  const chosen = [{ index: 1, text: candidates[1].text, isEverywhere: false }];
  await rig.post('memory-candidates/answer', { sessionId: IMPORTED_CANDIDATES, reviewId, chosen });
  assert.equal(
    (await rig.get('memories')).memories.map((memory) => [memory.text, memory.project, memory.source]),
    [['提醒按当地时间发送。', log.project, { reviewId: 'session-rota', title: 'Greenhouse rota' }]],
  );
  const next = await rig.offer();
  assert.equal([next.project, next.candidates], ['', [{ text: 'Try a rota on one week first.' }]]);
});

test('a second start writes nothing, and a changed file revives nothing that was deleted', async () => {
  const files = old.everything();
  const home = old.writeHome(files);
  let rig = await start(home);
  const first = old.fingerprint(rig.dataDir);
  rig = await rig.restart();
  assert.equal(old.fingerprint(rig.dataDir), first);

  await rig.post('reviews/delete', { id: 'mmbkd2ko-pdf001' });
  await rig.post('clarify/switch', { ...SESSION, enabled: false });
  await rig.post('observer/topics/clear', { list: 'seen' });
  await rig.post('observer/settings', { interval: 4 });
  await rig.post('observer/act', { ...SESSION, noteId: 'n2', action: 'chat' });
  const { reviewId } = await rig.offer();
  await rig.post('memory-candidates/answer', { sessionId: IMPORTED_CANDIDATES, reviewId, chosen: [] });

  files[REVIEWS].reviews.push(old.oldReview('mmbkd2kp-later1', 'Written after going back to the original.'));
  for (const lesson of files['dsh-thinking-review/lessons.json'].lessons) lesson.id += '0';
  old.writeHome(files, home);
  rig = await rig.restart();
  assert.equal(await rig.counts(), { ...ALL, reviews: 3 });
  assert.equal((await rig.get('reviews')).rows.map(({ id }) => id).sort(), ['mmbkd2kp-later1', 'session-rota']);
  const { topics, settings } = await rig.get('observer/overview');
  assert.equal([rig.switches(), topics.seen, settings.interval, await rig.offer()], [[], [], 4, null]);
  assert.is((await rig.get('observer', SESSION)).view, undefined);
  assert.not.match(JSON.stringify(recordsIn(rig.dataDir, 'imports')), /Frost|holidays/);
});

test('two hosts that start together import each thing once', async () => {
  const [home, dataDir] = [old.writeHome(old.everything()), scratch()];
  const [rig] = await Promise.all([start(home, { dataDir }), start(home, { dataDir })]);
  assert.equal(await rig.counts(), ALL);
  assert.equal([(await rig.get('reviews')).total, (await rig.offer()).candidates.length], [2, 3]);
  assert.is((await rig.get('observer/notes', SESSION)).notes.length, 2);
});

test('a feature imports when it first becomes active', async () => {
  const off = { reviews: { kind: 'original-installed', packageName: 'dsh-thinking-review' } };
  const earlier = testHost();
  await earlier.post('settings', { requirements: false });
  const ports = { diagnose: () => ({ seams: [], off, problems: [] }) };
  const rig = await start(old.writeHome(old.everything()), { dataDir: earlier.dataDir, ports });
  assert.equal(
    Object.keys(ALL).filter(
      (
        (counts) => (kind) =>
          !counts[kind]
      )(await rig.counts()),
    ),
    ['requirements', 'reviews', 'lessons'],
  );
  delete off.reviews;
  await rig.post('settings', { requirements: true });
  await rig.settle();
  assert.equal(await rig.counts(), ALL);
});

test('the dsh-clarify file is read only if the later one never existed', async () => {
  const clarify = { 'dsh-clarify/state.json': { sessions: { 'session-outdated': true } } };
  assert.equal((await start(old.writeHome(clarify))).switches(), ['session-outdated']);
  assert.equal((await start(old.writeHome({ ...clarify, [STATE]: '{"sess' }))).switches(), []);
  const home = old.writeHome({ ...clarify, [STATE]: { version: 1, sessions: {} } });
  const rig = await start(home);
  rmSync(join(home, STATE));
  assert.equal((await rig.restart()).switches(), []);
});

test('reviews of every shape keep all their words', async () => {
  const [early, late] = ['The first review. '.repeat(3000).trim(), 'The second review. '.repeat(3000).trim()];
  const whole = `# Greenhouse rota\n\n## Two\n\n${late}\n\n## One\n\n${early}`;
  const sections = [
    { kind: 'review', label: 'Two', text: late },
    { kind: 'review', label: 'One', text: early },
  ];
  const reviews = [
    old.oldReview('mmbkd2ko-v12', old.ROTA),
    old.oldReview('mmbkd2ko-v13', old.WATERING, { file: '', kind: '' }),
    { id: 'mmbkd2ko-bare', text: '## Summary\nOnly an id and a text.' },
    old.oldReview('session-cut', whole.slice(-80_000), { auto: true, sections, kind: 'md' }),
    old.oldReview('mmbkd2ko-v12', 'Another review under a taken id.'),
    old.oldReview('mmbkd2ko-v12', old.ROTA),
  ];
  const rig = await start(old.writeHome({ [REVIEWS]: { version: 1, reviews } }));
  assert.equal(rig.texts(), [old.ROTA, old.WATERING, reviews[2].text, whole, reviews[4].text].sort());
  const { review } = await rig.get('reviews/item', { id: 'mmbkd2ko-bare' });
  assert.equal([review.summary, review.createdAt], ['Only an id and a text.', parseInt('mmbkd2ko', 36)]);
});

test('stored paths, odd ids and links lead to no other file', async () => {
  const secret = join(old.writeHome({ 'secret.md': 'not a review' }), 'secret.md');
  const reviews = [
    old.oldReview('mmbkd2ko-path', 'By path.', { file: secret, kind: 'md' }),
    old.oldReview('../../secret', 'By id.', { kind: 'md' }),
    old.oldReview('mmbkd2ko-link', 'By link.', { kind: 'md' }),
    old.oldReview('mmbkd2ko-torn', 'A torn PDF.', { kind: 'pdf' }),
  ];
  const home = old.writeHome({
    [REVIEWS]: { reviews },
    'secret.md': 'not a review',
    'dsh-thinking-review/reviews/mmbkd2ko-torn.pdf': old.PDF.slice(0, 12),
  });
  symlinkSync(secret, join(home, 'dsh-thinking-review/reviews/mmbkd2ko-link.md'));
  const rig = await start(home);
  assert.equal(rig.texts(), reviews.map(({ text }) => text).sort());
  assert.equal(
    Object.keys(old.fingerprint(rig.dataDir)).filter((name) => name.startsWith('review-files')),
    [],
  );
  assert.equal(
    (await rig.imports()).reviews.problems.map((problem) => problem.split(', as ')[1]),
    ['it is missing.', 'it is not a plain file.', 'it is damaged.'],
  );
  await rig.post('reviews/delete', { id: 'mmbkd2ko-path' });
  assert.is(readFileSync(secret, 'utf8'), 'not a review');
});

test('Mood is read in each layout, and the file of one record wins', async () => {
  const goalIn = async (files) => (await start(old.writeHome(files))).contractOf('session-rota').goal;
  const single = { 'storages/dsh_editor_mood.json': old.moodFile(old.moodState(undefined, { goal: 'Single' }), 1) };
  const record = { version: 2, record: old.moodState(undefined, { goal: 'Per record' }) };
  assert.is(await goalIn(single), 'Single');
  assert.is(await goalIn({ ...single, 'storages/dsh_editor_mood/state/global.json': record }), 'Per record');
});

test('early notes, with no history, language or origin, are read', async () => {
  const sessions = [
    {
      id: 'session-rota',
      observationTurn: 2,
      view: old.oldNote('n1', `The key is sk-${'a1b2'.repeat(8)}.`, { kind: 'asked' }),
    },
    { id: 'session-quiet', offeredTurn: 1 },
  ];
  const record = { seen: [], known: [], sessions, ignored: 4, skip: 2 };
  const rig = await start(old.writeHome({ 'storages/you_should_know/global.json': { version: 1, record } }));
  assert.equal(
    (await rig.get('observer/notes', SESSION)).notes.map(({ line }) => line),
    ['The key is ••••.'],
  );
  assert.is((await rig.get('observer', SESSION)).view, undefined);
});

test('a damaged file or record is named, the rest is imported, and a repair is picked up', async () => {
  const files = old.everything();
  const mood = old.moodState();
  mood.sessions['session-bad'] = { contract: old.oldContract('session-bad', { goal: 7 }) };
  const home = old.writeHome({
    ...files,
    [REVIEWS]: JSON.stringify(files[REVIEWS]).slice(0, 300),
    [STATE]: Buffer.from(`\uFEFF${JSON.stringify(files[STATE], null, 2).replaceAll('\n', '\r\n')}`, 'utf16le'),
    'storages/dsh_editor_mood.json': old.moodFile(mood),
    'profiles/old/cordis.patch.yml': old.PATCH.replace(': 9', ': !!js process.exit(1)').replace('custom', 'Custom'),
  });
  const rig = await start(home);
  assert.equal(await rig.counts(), { ...ALL, reviews: 0, observerSettings: 2 });
  const { reviews, requirements, observerSettings } = await rig.imports();
  assert.equal([reviews.from, /^The file was not imported: .*JSON/.test(reviews.problems)], [REVIEWS, true]);
  assert.equal(requirements.problems, ['Record session-bad was not imported: contract.goal must be string.']);
  assert.equal(observerSettings.problems, [
    'The model was not imported: modelMode must be "follow" or "custom".',
    'A setting was not imported: checkEvery must be number.',
  ]);

  old.writeHome({ [REVIEWS]: files[REVIEWS] }, home);
  const { count, problems } = (await (await rig.restart()).imports()).reviews;
  assert.equal([count, problems], [2, []]);
});

test('a damaged list of what was imported brings nothing back, until the person deletes it', async () => {
  let rig = await start(old.writeHome(old.everything()));
  for (const { id } of recordsIn(rig.dataDir, 'reviews')) await rig.post('reviews/delete', { id });
  const ledger = join(rig.dataDir, 'imports/reviews.json');
  truncateSync(ledger, 30);
  rig = await rig.restart();
  await rig.host.close();
  assert.ok(
    recordsIn(rig.dataDir, 'imports').some(({ isLost }) => isLost),
    'closing waits for the repair',
  );
  rig = await rig.restart();
  assert.equal(rig.texts(), []);
  assert.match((await rig.imports()).reviews.problems[0], 'delete imports/reviews.json');
  rmSync(ledger);
  assert.is((await rig.restart()).texts().length, 2);
});

test("settings come from the patch that DSH applied last, and the person's own choice stands", async () => {
  const row = (config) => `- id: dsh-you-should-know\n  config: { ${config} }\n`;
  const files = {
    'profiles/web/cordis.patch.yml': row('checkEvery: 3'),
    'profiles/desktop/cordis.patch.yml': `- insert:\n${row('checkEvery: 4, enabled: false').replace(/^(?=.)/gm, '  ')}`,
    'profiles/newest/cordis.patch.yml': '- { id: dsh-you-should-know, disabled: true }',
  };
  const settingsIn = async (more, options) => {
    const home = old.writeHome({ ...files, ...more });
    utimesSync(join(home, 'profiles/web/cordis.patch.yml'), 1, 1);
    const rig = await start(home, options);
    return [(await rig.get('observer/overview')).settings.interval, rig.host.status().settings.observer];
  };
  assert.equal(await settingsIn({}), [4, false]);
  assert.equal(await settingsIn({ 'cordis.patch.yml': row('checkEvery: 5, modelMode: custom') }), [5, true]);
  const earlier = testHost();
  await earlier.post('settings', { observer: true });
  await earlier.post('observer/settings', { interval: 8 });
  assert.equal(await settingsIn({}, { dataDir: earlier.dataDir }), [8, true]);
});

test('an import that cannot save is reported, and goes on at the next start', async () => {
  const dataDir = scratch();
  writeFileSync(join(dataDir, 'reviews'), 'a file where the folder should be');
  const rig = await start(old.writeHome(old.everything()), { dataDir });
  assert.match(rig.host.status().problems.join(), 'The import of reviews stopped');
  rmSync(join(dataDir, 'reviews'));
  assert.equal(await (await rig.restart()).counts(), ALL);
});

test('a home with nothing to import gets no file', async () => {
  const rig = await start(scratch());
  assert.equal([await rig.counts(), old.fingerprint(rig.dataDir)], [{}, {}]);
});

test.run();
