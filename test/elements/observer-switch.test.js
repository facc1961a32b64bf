import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("the switch for the check at a turn's end");
const pages = usePages(test);

test('it is on by default, and the keyboard saves it as off', async () => {
  const page = await pages.open({ viewport: { width: 360, height: 740 } });
  await page.evaluate((token) => {
    const provider = document.createElement('review-kit-provider');
    provider.client = new window.kit.HostClient({ token });
    provider.append(document.createElement('ysk-settings'));
    document.querySelector('main').append(provider);
  }, pages.site.token);
  const toggle = page.getByRole('switch', { name: 'Check at the end of a turn' });
  const saved = () =>
    page.locator('review-kit-provider').evaluate(async ({ client }) => {
      const { settings } = await client.get('observer/overview', {});
      return settings.checkAtTurnEnd;
    });
  assert.is(await toggle.getAttribute('aria-checked'), 'true');
  await toggle.press('Space');
  await eventually(async () =>
    assert.equal([await saved(), await toggle.getAttribute('aria-checked')], [false, 'false']),
  );
  await assertAccessible(page);
});

test.run();
