import * as assert from 'uvu/assert';
import { Panel } from '../support/panel.js';
import { useDsh } from '../support/real-dsh.js';
import { call, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('Markdown as models write it, in real DSH', { timeout: 90_000 });
const { converse, received } = await useDsh(test, { sharesTab: true });

const PLAN = String.raw`# Retries

**Status:** Draft
**Owner:** Platform

Wait \(t_n = 2^n\) for $a*b*c$ calls. It costs $5 now and $10 later.

> [!WARNING]
> Delete D:\shop\.cache, then edit shop/__init__.py today.

<details>
<summary>Rejected</summary>

- Cron

</details>
`;

test('formulas are typeset, and the model gets formulas and paths as it wrote them', async () => {
  const page = await converse('/plan the retries', call('exit_plan_mode', { plan: PLAN }), say('Noted.'));
  const panel = await new Panel(page).ready();
  await eventually(async () => assert.is(await panel.document.locator('math').count(), 2));
  assert.match(await panel.document.innerText(), 'Status: Draft\nOwner: Platform');
  assert.is(await panel.document.locator('details[open] li').textContent(), 'Cron');

  await panel.document.locator('math').last().click();
  await panel.button('Add comment').click();
  await panel.field('Comment').fill('Too many');
  await panel.button('Save comment').click();
  const paths = String.raw`D:\shop\.cache, then edit shop/__init__.py`;
  await panel.comment(paths, 'Keep it');
  await panel.button('Keep planning').click();
  const [result] = await received(1);
  assert.equal(
    JSON.parse(result.slice(result.indexOf('{'))).comments.map(({ quote, lines }) => [quote, lines]),
    [
      ['$a*b*c$', [6, 6]],
      [paths, [9, 9]],
    ],
  );
});

test.run();
