import * as assert from 'uvu/assert';
import { recordsIn } from '../support/host.js';
import { cardText, cardTexts, Panel } from '../support/panel.js';
import { send, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('real DSH: a conversation about a plan', { timeout: 120_000 });
const { dsh, converse, received } = await useDsh(test, { sharesTab: true });
const PLAN = '# Release\n\nDeploy on **Friday** afternoon.\n\nKeep logs for 30 days.\n';
const saying = (content, step) => ({ ...step, content, reasoning_content: 'Private thoughts.' });

async function write(panel, action, field, passage, text) {
  await panel.select(passage);
  await panel.button(action).click();
  await panel.field(field).fill(text);
  await panel.button('Save comment').click();
}

test('/plan: answers from every step show under their comments, also after a reload, and the model gets a reply in context', async () => {
  const next = call('exit_plan_mode', { plan: PLAN.replace('30', '7') });
  const page = await converse(
    '/plan the release',
    saying('A first draft.', call('exit_plan_mode', { plan: PLAN })),
    saying('1. Because traffic is lowest then.', call('glob', { pattern: '*.none' })),
    saying('2. Done.\n\nI also checked the backups.', next),
    saying('Agreed.', next),
  );
  const panel = await new Panel(page).ready();
  await panel.root.getByText('A first draft.').waitFor();
  await write(panel, 'Ask a question', 'Question', 'on Friday afternoon', 'Why then?');
  await write(panel, 'Suggest replacement', 'Replacement', '30', '7');
  await panel.button('Keep planning').click();
  await panel.root.getByText('I also checked the backups.').waitFor();
  await page.reload();
  await panel.earlierCards.getByText('Done.').waitFor();
  await eventually(async () => {
    const [question, suggestion] = await cardTexts(panel.earlierCards);
    assert.match(question, /^Answered[^]*Reply$/);
    assert.match(suggestion, /^Applied/);
  });
  await panel.earlierCards.first().getByText('Because traffic is lowest then.').waitFor();
  assert.not.match(JSON.stringify(recordsIn(dsh.dataDir, 'plans')), 'Private thoughts');

  await panel.button('Reply').first().click();
  await panel.field('Reply').fill('Monday is safer.');
  await panel.button('Collapse the plan review').click();
  await eventually(async () => assert.ok((await panel.root.boundingBox()).y > page.viewportSize().height - 120));
  await panel.button('Expand the plan review').click();
  await panel.button('Keep planning').click();
  const [result] = await received(3);
  const { comments } = JSON.parse(result.slice(result.indexOf('{')));
  assert.equal(
    comments.map(({ quote }) => quote),
    ['on Friday afternoon'],
  );
  assert.match(comments[0].note, /^Monday is safer\.[^]*Why then\?.*traffic is lowest/);

  await panel.earlierCards.getByText('Agreed.').waitFor();
  await panel.button('Reply').first().click();
  await panel.field('Reply').fill('Then tell support.');
  await panel.button('Accept with notes').click();
  await page.getByRole('button', { name: /^Notes on the accepted plan.*Then tell support\.$/ }).waitFor();
});

test('[plan-review]: an answer that ends the turn is under its question when the same plan returns, after a restart', async () => {
  const ask = askPlanReview(`path: ${dsh.write('plans/release.md', PLAN)}`);
  const page = await converse('Plan the release', ask, say('因为周五流量最低。'), saying('Here it is again.', ask));
  const panel = await new Panel(page).ready();
  await write(panel, 'Ask a question', 'Question', 'Friday', '为什么？');
  await panel.button('Revise plan').click();
  await eventually(() => assert.match(JSON.stringify(recordsIn(dsh.dataDir, 'plans')), '因为周五流量最低。'));
  await dsh.stopOnceSaved('SIGKILL');
  await dsh.start();
  const restarted = await page.context().newPage();
  await restarted.goto(dsh.url);
  await restarted
    .getByRole('treeitem', { name: /Plan review/ })
    .first()
    .click();
  await restarted.getByText('因为周五流量最低。').waitFor();
  await send(restarted, 'Show it again');
  const again = new Panel(restarted);
  await again.earlierCards.getByText('因为周五流量最低。').waitFor();
  assert.match(await cardText(again.earlierCards), /^Answered/);
  await again.root.getByText('Here it is again.').waitFor();
  assert.is(await again.button('Send again').count(), 0);
});

test.run();
