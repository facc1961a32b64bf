import * as assert from 'uvu/assert';
import { Travels } from '../../elements/checkpoints/travels.ts';
import { marksOf } from '../../elements/checkpoints/turn-marks.ts';
import { suite } from '../support/suite.js';

const test = suite('where the page speaks of checkpoints');

/** A number is how many files the turn changed, and a word why it has no checkpoint. */
function said(turns, refusal) {
  const reply = {
    refusal,
    turns: turns.map((each, index) => ({
      turn: index + 1,
      ...(typeof each === 'number' ? { changed: each } : { gap: { reason: each } }),
    })),
  };
  return [...marksOf(reply).gaps].map(([turn, { gap, turns: count }]) => `${turn} ${gap.reason} ×${count}`);
}

test('turns from before the kit say nothing, and a later stretch with checkpoints off says so once', () => {
  assert.equal(said(['not-taken', 0, 'not-taken', 2]), []);
  assert.equal(said([1, 'not-taken', 'not-taken', 1]), ['2 not-taken ×1']);
});

test('each turn that failed by itself says so', () => {
  assert.equal(said(['failed', 'failed', 'too-slow']), ['1 failed ×1', '2 failed ×1', '3 too-slow ×1']);
});

test('a refused folder says so once, even before a turn has changed it', () => {
  assert.equal(said(['home', 0, 'home', 'home'], 'home'), ['1 home ×1']);
  assert.equal(said([0, 0], 'home'), ['1 home ×1']);
  assert.equal(said([3, 'too-large', 'too-large', 1, 'too-large']), ['2 too-large ×1', '5 too-large ×1']);
});

test('the last of the pruned turns speaks for them all', () => {
  assert.equal(said(['pruned', 'pruned', 'pruned', 1]), ['3 pruned ×3']);
});

const FAMILY = ['a', 'b', 'c'];

test('files are compared with the branch that last had them, past unrelated sessions and branches only looked at', () => {
  const travels = new Travels();
  assert.is(travels.arrive('a', FAMILY), undefined);
  assert.is(travels.arrive('other', []), undefined);
  assert.is(travels.arrive('b', FAMILY), 'a');
  assert.is(travels.arrive('c', FAMILY), 'a');
  travels.settle('c');
  assert.is(travels.arrive('c', FAMILY), undefined);
  assert.is(travels.arrive('a', FAMILY), 'c');
});

test('a branch that the edit dialog has just made is offered nothing, and its source is', () => {
  const travels = new Travels();
  travels.arrive('a', []);
  travels.made('b');
  assert.is(travels.arrive('b', ['a', 'b']), undefined);
  assert.is(travels.arrive('a', ['a', 'b']), 'b');
});

test('files that were turned down are offered again by the pager, and not by the list of sessions', () => {
  const travels = new Travels();
  travels.arrive('a', FAMILY);
  travels.arrive('b', FAMILY);
  travels.decline('b');
  travels.arrive('a', FAMILY);
  assert.is(travels.arrive('b', FAMILY), undefined);
  travels.arrive('a', FAMILY);
  travels.paged('b');
  assert.is(travels.arrive('b', FAMILY), 'a');
});

test.run();
