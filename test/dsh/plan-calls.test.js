import * as assert from 'uvu/assert';
import { readPlanMode, readPlanQuestion, roundOf } from '../../adapters/dsh/client/plans/plan-call.ts';
import { planQuestion } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';

const test = suite('what the transcript says of a plan');
const OWN = { options: [{ label: 'Abandon' }, { label: '开始实现' }] };

const ok = (text) => ({ text, isError: false, at: 20 });
const failed = (text, code) => ({ text: `Error: ${text}`, isError: true, code, at: 20 });
const answered = (answer) => ok(JSON.stringify({ answers: [{ id: 'plan-review', selected: [], ...answer }] }));
const decision = (label, more) =>
  JSON.stringify({ decision: label, comments: [{ quote: 'a', note: 'b' }], note: '', ...more });
const asking = (result, ...questions) => ({ input: JSON.stringify({ questions }), startedAt: 10, result });
const brief = ({ state, label, feedback }) =>
  [state, label, feedback?.comments?.length ?? feedback?.note].filter(Boolean).join(' ');

test('each way in which a plan question ends is told apart', () => {
  for (const [result, expected, more] of [
    [undefined, 'waiting'],
    [answered({ selected: ['Accept plan'] }), 'accepted'],
    [
      answered({ selected: ['Approve (Recommended)'] }),
      'accepted',
      { options: [{ label: 'Approve (Recommended)' }, { label: 'No' }] },
    ],
    [answered({ custom: decision('Accept plan') }), 'accepted 1', { options: undefined }],
    [answered({ selected: ['Revise plan'] }), 'revise'],
    [answered({ custom: decision('Revise plan') }), 'revise 1'],
    [answered({ custom: decision('Revise plan') }), 'revise 1', OWN],
    [answered({ selected: ['开始实现'] }), 'answered 开始实现', OWN],
    [answered({ custom: decision('Abandon') }), 'answered Abandon 1', OWN],
    [answered({ selected: ['C'] }), 'answered C', { options: ['A', 'B', 'C'].map((label) => ({ label })) }],
    [answered({ custom: 'cancel the second step' }), 'answered cancel the second step'],
    [answered({ custom: '42' }), 'answered 42'],
    [answered({}), 'unanswered'],
    [ok('{"answers":[{"id":"plan-review","custom":"cut sho'), 'revise'],
    [ok('{"pending":true,"callId":"c"}'), 'late'],
    [failed('the user cancelled ask_user_question', 'ASK_CANCELLED'), 'unanswered'],
    [failed('ask_user_question was aborted before the user answered'), 'stopped'],
    [failed('web user-questions provider was disposed', 'ASK_ABORTED'), 'stopped'],
    [failed('The outcome is unknown', 'TOOL_OUTCOME_UNKNOWN'), 'stopped'],
    [failed('invalid arguments: cannot cancel or abort'), 'failed'],
  ])
    assert.is(brief(readPlanQuestion(asking(result, planQuestion('# Plan', more)))), expected);
});

test('any other question is left to DSH', () => {
  const other = { id: 'a', question: 'What does [plan-review] mean?' };
  for (const questions of [
    [other],
    [planQuestion('# Plan'), other],
    [{ header: '[plan-review]', question: 7 }],
    ['[plan-review]'],
  ])
    assert.is(readPlanQuestion(asking(undefined, ...questions)), undefined, JSON.stringify(questions));
  assert.is(readPlanQuestion({ input: '{"questions":[{"header":"[plan-review]' }), undefined);
});

test('in plan mode feedback is no error, whatever its words, and a real error is one', () => {
  const kept = 'The user chose to keep planning';
  for (const [result, expected] of [
    [undefined, 'waiting'],
    [ok('Plan approved — plan mode exited'), 'accepted'],
    [failed(`${kept}; their feedback: ${decision('Keep planning')}`), 'revise 1'],
    [failed(`${kept}; their feedback: abort it\nthe user dismissed`), 'revise abort it\nthe user dismissed'],
    [failed(`${kept}; revise the plan and present it again.`), 'revise'],
    [failed('The user dismissed the plan review to speak instead'), 'unanswered'],
    [ok('The user dismissed the plan review'), 'unanswered'],
    [failed('tool call aborted', 'ABORTED'), 'stopped'],
    [failed('exit_plan_mode is only available in plan mode'), 'failed'],
  ])
    assert.is(brief(readPlanMode({ input: '{"plan":"# Plan"}', result })), expected);
  assert.is(readPlanMode({ input: '' }).state, 'writing');
  for (const input of ['null', '{"plan":7}', '{"pl']) assert.is(readPlanMode({ input }).markdown, '');
});

test('a call finds the round that was shown or answered while it was open, and no other', () => {
  const find = (marks, path = '') =>
    roundOf(
      marks.map((mark, number) => ({ number, ...mark })),
      asking(ok('')),
      { path },
    )?.number;
  assert.is(find([{ shownAt: 5, answeredAt: 8 }, { shownAt: 25 }]), undefined);
  assert.is(find([{ shownAt: 5 }, { shownAt: 12 }, { shownAt: 15 }, { shownAt: 25 }]), 2);
  assert.is(find([{ shownAt: 5, answeredAt: 15 }]), 0);
  assert.is(find([{ shownAt: 12, path: '/p/a.md' }]), undefined);
  assert.is(
    find(
      [
        { shownAt: 12, path: 'C:\\p\\a.md' },
        { shownAt: 13, path: '/p/b.md' },
      ],
      'plans/a.md',
    ),
    0,
  );
  assert.is(find([{ shownAt: 12, path: '/p/target.md' }], 'link.md'), 0);
});

test.run();
