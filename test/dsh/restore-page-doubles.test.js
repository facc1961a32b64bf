import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { addFileTools, fileSystem } from '../support/doubles/files.js';
import { startDouble } from '../support/doubles/index.js';
import { button, tick } from '../support/restore-page.js';
import { suite } from '../support/suite.js';

const test = suite('restoring files, on doubles of DSH 0.2');
const newContext = useBrowser(test);

for (const generation of ['early', 'late']) {
  test(`${generation}: a turn is restored and undone, and the pager leads to an offer of files`, async () => {
    const files = fileSystem({});
    const options = { showsSettings: false, services: { fs: files } };
    const { host, page, errors } = await startDouble(generation, await newContext(), options);
    addFileTools(host, files, () => host.sessionDirectory, {});
    const path = writeFileIn(host.sessionDirectory, 'a.txt', 'one');
    const read = () => readFileSync(path, 'utf8');
    for (const steps of [['Hello.'], [[['write', { file_path: 'a.txt', content: 'two' }]], 'Written.']]) {
      host.runtime.script = steps;
      await host.runtime.prompt(host.agent, 'Go');
    }
    const lastTurn = page.locator('[data-turn-tail="2"]');

    await button(lastTurn, 'Restore to before this turn').click();
    await button(page, 'Restore').click();
    await page.getByText('Restored 1 file.').waitFor();
    assert.is(read(), 'one');
    await button(page, 'Undo restore').click();
    await page.getByText('The restore was undone.').waitFor();
    assert.is(read(), 'two');

    await button(lastTurn, 'Retry').click();
    await tick(page, 'a.txt').waitFor();
    await button(page, 'Fork and send').click();
    await button(page, 'Undo restore').waitFor();
    await button(page, 'Previous branch').click();
    await button(page, "Use this branch's files…").click();
    await button(page, 'Restore').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    assert.equal([read(), errors], ['two', []]);
  });
}

test.run();
