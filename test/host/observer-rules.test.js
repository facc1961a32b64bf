import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { NOTE_ACTIONS } from '../../host/contract/observer/index.ts';
import * as rules from '../../host/observer/rules.ts';
import { suite } from '../support/suite.js';

const test = suite("the observer's rules");
const { NEW_WATCH, onInput, onTurnStart } = rules;
const RUNS = { seed: 7, numRuns: Number(process.env.RUNS ?? 300) };

const step = (watch, moment = {}, settings = {}) =>
  rules.onOccasion(
    watch,
    { turn: 1, step: 7, hasDisplay: true, isBusy: false, now: 0, ...moment },
    { interval: 6, checksPerTurn: 0, ...settings },
  );
const noted = (watch = NEW_WATCH, more = {}, turn = 1) =>
  rules.onNote(watch, { id: `n${watch.notes.length}`, line: 'A b.', origin: 'auto', ...more }, turn);
const act = (watch, action, more = {}) =>
  rules.onAction(watch, {
    noteId: watch.open?.noteId ?? 'gone',
    action,
    language: 'en',
    now: 0,
    isExplaining: true,
    ...more,
  });
const viewAt = (watch, now, isExplaining = false) => rules.viewOf(watch, { now, isExplaining });
const ignore = (watch, more) => onInput(onInput(noted(watch, more)));

test('checks fall due after each whole interval, and never at the first step', () => {
  const due = (interval) => Array.from({ length: 20 }, (_, index) => index + 1).filter((n) => rules.isDue(n, interval));
  assert.equal([due(6), due(12), due(1).slice(0, 2)], [[7, 13, 19], [13], [2, 3]]);
});

test('the gates come in order, and only the last two change anything', () => {
  let watch = { ...noted(), checks: { turn: 1, count: 1 }, toSkip: 1 };
  const moment = { hasDisplay: false, step: 6, isBusy: true };
  const settings = { checksPerTurn: 1 };
  for (const [verdict, open] of [
    ['not-due', () => (moment.step = 7)],
    ['note-open', () => (watch = { ...watch, open: undefined })],
    ['noted', () => (watch = { ...watch, notedTurn: undefined })],
    ['busy', () => (moment.isBusy = false)],
    ['no-display', () => (moment.hasDisplay = true)],
    ['turn-limit', () => (settings.checksPerTurn = 2)],
  ]) {
    const [after, given] = step(watch, moment, settings);
    assert.equal([given, after === watch], [verdict, true]);
    open();
  }
  const [skipped, backoff] = step(watch, moment, settings);
  assert.equal([backoff, skipped.toSkip, skipped.checks.count], ['backoff', 0, 1]);
  const [checked, verdict] = step(skipped, moment, settings);
  assert.equal([verdict, checked.checks], ['check', { turn: 1, count: 2 }]);
  assert.equal(step(checked, { turn: 2 }, settings)[0].checks, { turn: 2, count: 1 });
});

test('the second input closes an unread note, and an expanded one stays', () => {
  assert.is(onInput(noted()).open.stage, 'offer');
  assert.equal([ignore().open, ignore().ignored, ignore().notes.length], [undefined, 1, 1]);
  for (const note of [{ explanation: 'Because.' }, {}]) {
    const expanded = act(noted(NEW_WATCH, note), 'expand');
    assert.is(onInput(onInput(onTurnStart(expanded))), expanded);
  }
});

test('ignoring notes skips 0, 0, 1, 2, 4, 8 and then 16 checks, and any action ends that', () => {
  let watch = NEW_WATCH;
  const skips = Array.from({ length: 9 }, () => (watch = ignore(watch)).toSkip);
  assert.equal(skips, [0, 0, 1, 2, 4, 8, 16, 16, 16]);
  assert.is(ignore(watch, { origin: 'manual' }).ignored, 9);
  for (const action of ['expand', 'known', 'chat', 'dismiss']) {
    const { ignored, toSkip } = act(noted(watch), action);
    assert.equal([ignored, toSkip], [0, 0], action);
  }
});

test('feedback lasts 20 seconds or until the next turn, and holds checks back meanwhile', () => {
  const asked = act(noted(), 'dismiss', { now: 1000 });
  assert.equal([viewAt(asked, 20_999).closesIn, viewAt(asked, 21_000)], [1, undefined]);
  assert.equal(
    [20_999, 21_000].map((now) => step(asked, { turn: 2, now })[1]),
    ['note-open', 'check'],
  );
  assert.is(act(asked, 'helpful', { now: 21_000 }), asked);
  assert.is(onTurnStart(asked).open, undefined);
  assert.is(step(act(noted(), 'known'), { turn: 2 })[1], 'check');
});

test('each stage allows exactly its actions', () => {
  const explained = act(noted(NEW_WATCH, { explanation: 'Because.' }), 'expand');
  const explaining = act(noted(), 'expand');
  const allowed = (watch, more) => NOTE_ACTIONS.filter((action) => act(watch, action, more) !== watch).join(' ');
  assert.is(allowed(noted()), 'expand known chat dismiss');
  assert.is(allowed(explaining), 'known chat dismiss');
  assert.is(allowed(explaining, { isExplaining: false }), 'expand known chat dismiss');
  assert.is(allowed(explained), 'known chat dismiss');
  assert.is(allowed(act(noted(), 'dismiss')), 'helpful irrelevant unclear');
  assert.is(allowed(act(explained, 'dismiss')), 'helpful unclear');
  assert.is(allowed(act(explained, 'known')), 'undo');
  assert.is(allowed(noted(), { noteId: 'another' }), '');
  assert.equal(
    [noted(), explained].map((watch) => act(act(watch, 'known'), 'undo').open.stage),
    ['offer', 'explained'],
  );
});

test('an explanation is reused in its own language, and kept if it comes after Dismiss', () => {
  const chinese = noted(NEW_WATCH, { explanation: '因为。', explanationLanguage: 'zh' });
  assert.is(act(chinese, 'expand', { language: 'zh' }).open.stage, 'explained');
  const explaining = act(chinese, 'expand');
  assert.equal([viewAt(explaining, 0, true).stage, viewAt(explaining, 0).stage], ['explaining', 'failed']);
  const late = rules.onExplained(act(explaining, 'dismiss'), 'n0', 'Because.', 'en');
  assert.equal([late.open.stage, late.notes[0].explanation], ['asked', 'Because.']);
});

test("a turn's end is checked whatever note is open, within the switch, the limit, the backoff and its one note", () => {
  const atEnd = (watch, settings, turn = 2) => step(watch, { turn, step: 'end' }, settings)[1];
  const earlier = noted(NEW_WATCH, { turn: 1 }, 2);
  const counted = { ...NEW_WATCH, checks: { turn: 2, count: 1 } };
  assert.equal(
    [earlier, act(earlier, 'dismiss'), counted].map((watch) => atEnd(watch)),
    ['check', 'check', 'check'],
  );
  assert.is(atEnd(NEW_WATCH, { checkAtTurnEnd: false }), 'not-due');
  assert.is(atEnd(counted, {}, 1), 'not-due');
  assert.is(atEnd(earlier, {}, 1), 'noted');
  assert.is(atEnd(counted, { checksPerTurn: 1 }), 'turn-limit');
  assert.is(atEnd({ ...NEW_WATCH, toSkip: 1 }), 'backoff');
});

test('a note at the end of every turn, each passed by one message, still leads to the backoff', () => {
  let watch = NEW_WATCH;
  const skips = [1, 2, 3, 4, 5].map((turn) => (watch = noted(onInput(watch), {}, turn)).toSkip);
  assert.equal(skips, [0, 0, 0, 1, 2]);
});

test('an expanded note stops no check, and a newer one waits behind it until it closes in any way', () => {
  const explained = act(noted(NEW_WATCH, { explanation: 'Because.' }), 'expand');
  for (const expanded of [explained, act(noted(), 'expand')]) assert.is(step(expanded, { turn: 2 })[1], 'check');
  const both = noted(explained, {}, 2);
  const shown = (watch, now = 0) => [
    viewAt(watch, now).note.id,
    viewAt(watch, now).stage,
    viewAt(watch, now).newer?.id,
  ];
  assert.equal(shown(both), ['n0', 'explained', 'n1']);
  assert.equal(shown(act(act(both, 'known'), 'undo')), ['n0', 'explained', 'n1']);
  assert.equal(shown(noted(both, {}, 3)), ['n0', 'explained', 'n2']);
  assert.is(step(both, { turn: 3 })[1], 'note-open');

  const asked = act(both, 'dismiss');
  for (const closed of [act(both, 'newer'), act(both, 'chat'), act(asked, 'helpful'), onTurnStart(asked)])
    assert.equal(shown(closed), ['n1', 'offer', undefined]);
  assert.equal(shown(asked, 20_000), ['n1', 'offer', undefined]);
  assert.equal(shown(act(asked, 'dismiss', { noteId: 'n1', now: 20_000 }), 20_000), ['n1', 'asked', undefined]);
  assert.equal(shown(noted(both, { origin: 'manual' })), ['n2', 'offer', undefined]);

  const passed = onInput(onInput(both));
  assert.equal([shown(passed), passed.ignored], [['n0', 'explained', undefined], 1]);
});

test('whatever happens, a turn gets at most one note and its limit of checks, and no note is lost', () => {
  const happening = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom('step', 'step', 'fruitful step') },
    { weight: 3, arbitrary: fc.constantFrom('turn', 'input', 'wait') },
    { weight: 3, arbitrary: fc.constantFrom(...NOTE_ACTIONS) },
  );
  const history = fc.array(happening, { minLength: 30, maxLength: 200 });
  const property = fc.property(history, fc.integer({ min: 1, max: 3 }), fc.nat(3), (all, interval, checksPerTurn) => {
    let [watch, total, verdict] = [NEW_WATCH, 0];
    let at = { turn: 1, step: 0, now: 0, checks: 0, notes: 0 };
    for (const what of all) {
      // A rule that changed its argument would throw.
      [watch, watch.notes, watch.open].forEach(Object.freeze);
      if (what === 'wait') at.now += 15_000;
      else if (what === 'input') watch = onInput(watch);
      else if (what === 'turn')
        [watch, at] = [onTurnStart(watch), { ...at, turn: at.turn + 1, step: 0, checks: 0, notes: 0 }];
      else if (!what.endsWith('step')) watch = act(watch, what, { now: at.now });
      else {
        at.step++;
        [watch, verdict] = step(watch, at, { interval, checksPerTurn });
        if (verdict === 'check') at.checks++;
        if (verdict === 'check' && what !== 'step')
          [watch, total, at.notes] = [noted(watch, {}, at.turn), total + 1, at.notes + 1];
      }
      assert.ok(at.notes <= 1 && at.checks <= (checksPerTurn || Infinity) && watch.toSkip >= 0 && watch.toSkip <= 16);
      assert.is(watch.notes.length, total);
    }
  });
  fc.assert(property, RUNS);
});

test.run();
