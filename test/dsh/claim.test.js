import * as assert from 'uvu/assert';
import { planQuestionOf } from '../../adapters/dsh/client/plans/plan-question.ts';
import { planQuestion } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';

const test = suite('which questions are claimed');
const options = (...labels) => ({ options: labels.map((label) => ({ label })) });
const claim = (question, more) => planQuestionOf([planQuestion(question, more)], true);

test('a first line names the file, and without one the text is the plan', () => {
  const { path, heading, markdown } = claim('path: C:\\my ws\\计划.md \r\nReview the plan below.', {
    header: '[plan-review] Round two',
  });
  assert.equal([path, heading, markdown], ['C:\\my ws\\计划.md', 'Round two · Review the plan below.', '']);
  assert.equal([claim('# Plan\npath: a.md').path, claim('# Plan\npath: a.md').markdown], ['', '# Plan\npath: a.md']);
});

test('anything but one single-choice, tagged question with at most two options is left to DSH', () => {
  for (const more of [
    { header: 'Plan review' },
    { header: 'See [plan-review]' },
    { header: undefined },
    { multiSelect: true },
    options('a', 'b', 'c'),
  ]) {
    assert.is(claim('# Plan', more), undefined);
  }
  assert.is(planQuestionOf([planQuestion('a'), planQuestion('b')], true), undefined);
  assert.is(planQuestionOf([], true), undefined);
});

test("a native review follows its intent's label, and the setting", () => {
  const native = {
    id: 'plan-review',
    question: 'Approve?',
    detail: '# Plan',
    ...options('Accept later', 'Go'),
    intent: { kind: 'plan-review', approve: 'Go' },
  };
  const { markdown, acceptLabel } = planQuestionOf([native], true);
  assert.equal([markdown, acceptLabel], ['# Plan', 'Go']);
  assert.is(planQuestionOf([native], false), undefined);
});

test.run();
