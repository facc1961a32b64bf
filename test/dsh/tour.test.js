import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { setUpTour, tourReply } from '../../scripts/tour/agent.js';
import { STARTING_FILES } from '../../demo/script/project.ts';
import { ChangePanel } from '../support/change-panel.js';
import { Panel } from '../support/panel.js';
import { useDsh } from '../support/real-dsh.js';
import { button, forkAndSend, restoreBoxOf, retry } from '../support/redoing.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('real DSH: the loop of `npm run dsh`', { timeout: 180_000 });
const { model, dsh, converse, request, settled } = await useDsh(test);
const BUCKET = 'src/limits/bucket.ts';
const read = (path) => readFileSync(join(dsh.workspace, path), 'utf8');

test('plan, approve, changes, comment, second turn, redo from the approval and undo', async () => {
  setUpTour(dsh);
  model.otherwise = (body) => tourReply(dsh, body);
  const page = await converse('Limit the requests');
  const { sessionId } = await request(0);
  await (await new Panel(page).ready()).button('Accept plan').click();
  await settled(sessionId, 1);
  assert.not.ok(existsSync(join(dsh.workspace, 'src/throttle.ts')));

  await button(page, 'Review changes').click();
  const panel = await new ChangePanel(page).ready();
  await panel.commentOn('src/gateway.ts', 22, 'Why so short?');
  await panel.commentOn(BUCKET, 10, 'What if Redis is down?');
  await panel.root.getByRole('button', { name: /^Send feedback/ }).click();
  await settled(sessionId, 2);
  assert.match(read(BUCKET), 'catch');
  await eventually(async () =>
    assert.equal(await panel.outcomes(), { 'Why so short?': 'Unchanged', 'What if Redis is down?': 'Changed' }),
  );
  await panel.button('Close').click();

  await retry(page, 1);
  await restoreBoxOf(page, true).waitFor();
  await forkAndSend(page);
  await page.getByText('2/2').waitFor();
  await eventually(() => assert.is.not(model.requests.at(-1).sessionId, sessionId));
  await settled(model.requests.at(-1).sessionId, 2);
  assert.not.match(read(BUCKET), 'catch');
  assert.is(read('docs/limits.md'), STARTING_FILES['docs/throttle.md']);
  await button(page, 'Undo restore').click();
  const undo = page.getByRole('dialog', { name: 'Undo the restore?' });
  await undo.getByRole('checkbox', { name: BUCKET }).check();
  await button(undo, 'Restore').click();
  await eventually(() => assert.match(read(BUCKET), 'catch'));
});

test.run();
