import * as assert from 'uvu/assert';
import { revisePlan } from '../../demo/script/plan-revision.ts';
import { commentsIn, rework } from '../../demo/script/rework.ts';
import { translator } from '../../demo/sections/exhibit.ts';
import { feedbackMessage } from '../../host/contract/feedback/wording.ts';
import { toDecision } from '../../host/contract/plans/decision.ts';
import { suite } from '../support/suite.js';

const test = suite("how the demo's script acts on feedback");
const t = translator('en');
const comment = (kind, text, quote, lines, more) => ({ kind, text, anchor: { quote, lines, ...more } });

test('suggestions on a plan are applied, a weak spot is rewritten, and the rest is noted', () => {
  const plan = '# Plan\n\nShip one\nand two.\n\nCounters expire after 30 days.\n\nKeep this.\n';
  const comments = [
    comment('replace', 'all $& more', 'one\nand two', [3, 4]),
    comment('comment', 'Too long', 'Counters', [6, 6]),
    comment('delete', '', ' this', [8, 8]),
    comment('comment', 'Name\nit', 'Plan', [1, 1]),
  ];
  const revised = revisePlan(plan, toDecision('Revise plan', { comments, note: 'Be brief' }), t);
  assert.is(
    revised.plan,
    '# Plan\n\nShip all $& more.\n\nCounters expire after 7 days.\n\nKeep.\n\n## From the review\n\n- Name it\n- Be brief\n',
  );
  assert.match(revised.answer, /\n2\. It now says “after 7 days”\.\n3\. Deleted\./);
});

test('comments on code are acted on at the lines that they name', () => {
  const document = { path: 'a.ts', side: 'after' };
  const comments = [
    comment('delete', '', 'one', [1, 1], { document }),
    comment('replace', '  2\n  2b', '  two', [2, 2], { document }),
    comment('comment', 'Why?', '  three', [3, 3], { document }),
  ];
  const found = commentsIn(feedbackMessage({ comments, note: 'Thanks' }, 'changes'));
  assert.is(rework('one\n  two\n  three\n', found, t).text, '  2\n  2b\n  // TODO: Why?\n  three\n');
});

test.run();
