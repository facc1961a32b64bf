import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { usePages } from '../support/page.js';
import { suite } from '../support/suite.js';

const test = suite('panel: taken out of the page');
const pages = usePages(test);

test('a plan that arrives after the panel has gone is not offered to a failing host again until it is back', async () => {
  writeFileSync(join(pages.site.workspace, 'late.md'), '# Plan\n\nAlpha step.');
  const page = await pages.open();
  await page.clock.install();
  await page.evaluate(async (token) => {
    const client = new window.kit.HostClient({ token });
    const provider = Object.assign(document.createElement('review-kit-provider'), { client });
    const panel = Object.assign(document.createElement('plan-review-panel'), { sessionId: 'gone', path: 'late.md' });
    const post = client.post.bind(client);
    window.attempts = 0;
    client.post = (route, ...rest) => {
      if (route !== 'plans/shown') return post(route, ...rest);
      window.attempts++;
      return Promise.reject(new Error('The host is down.'));
    };
    window.putBack = () => provider.append(panel);
    window.putBack();
    document.querySelector('main').append(provider);
    await panel.updateComplete;
    panel.remove();
    await panel.renderComplete;
  }, pages.site.token);
  const attemptsLater = async () => {
    for (let step = 0; step < 5; step++) await page.clock.runFor(5000);
    return page.evaluate(() => window.attempts);
  };
  assert.is(await attemptsLater(), 1);

  await page.evaluate(() => window.putBack());
  assert.ok((await attemptsLater()) > 1);
});

test.run();
