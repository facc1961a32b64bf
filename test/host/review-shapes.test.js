import * as assert from 'uvu/assert';
import { readReview } from '../../host/reviews/reading/read-review.ts';
import { candidates } from '../support/review-shapes/candidates.js';
import { habits } from '../support/review-shapes/habits.js';
import { nearMisses } from '../support/review-shapes/near-misses.js';
import { sections } from '../support/review-shapes/sections.js';
import { wholeReplies } from '../support/review-shapes/whole-replies.js';
import { wrappings } from '../support/review-shapes/wrappings.js';
import { suite } from '../support/suite.js';

const test = suite('reviews as different models write them');

/** The shapes that are misread, each with what was made of it. */
function misread(shapes) {
  return shapes.flatMap(([name, reply, reading]) => {
    const read = readReview(reply);
    const isRight = (key, value) =>
      key === 'verdict' ? [value].flat().includes(read.verdict) : JSON.stringify(read[key]) === JSON.stringify(value);
    const wrong = Object.entries({ verdict: 'review', ...reading }).filter(([key, value]) => !isRight(key, value));
    return wrong.map(([key]) => `${name}: ${key} ${JSON.stringify(read[key])}`);
  });
}

test('reasoning and a wrapping fence come off, and what is only spoken of stays', () => {
  assert.equal(misread(wrappings), []);
});

test('sections are found however they are marked, and what is no review is told from one', () => {
  assert.equal(misread(sections), []);
});

test('candidates come from lists, tables and groups, and nothing else becomes one', () => {
  assert.equal(misread(candidates), []);
});

test('whole replies in the manner of different models are read', () => {
  assert.equal(misread(wholeReplies), []);
});

test('the habits of different models are read', () => {
  assert.equal(misread(habits), []);
});

test('a remark about the list is told from a rule that sounds like one', () => {
  assert.equal(misread(nearMisses), []);
});

test.run();
