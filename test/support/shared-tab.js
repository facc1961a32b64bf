import { isDeepStrictEqual } from 'node:util';
import { startNewSession, startScreenOf } from './dsh-page.js';

/**
 * One tab that a suite's tests use in turn, because loading DSH's page costs more than most tests do. Each finds it on
 * the start screen of a new session. It is replaced after a test that failed, restarted DSH, or left it changed.
 * A test must wait for any change of session that it sets off. `open` gives a newly loaded page.
 */
export function useSharedTab(test, dsh, open) {
  let tab;
  let isTaken = false;

  async function isReusable() {
    const { page, url, viewport } = tab;
    return (
      url === dsh.url &&
      !page.isClosed() &&
      page.context().pages().length === 1 &&
      isDeepStrictEqual(page.viewportSize(), viewport) &&
      (await page.getByRole('dialog').count()) === 0
    );
  }

  async function discard() {
    await tab.page.context().close();
    tab = undefined;
  }

  test.afterEach(async ({ hasPassed }) => {
    isTaken = false;
    if (!tab) return;
    if (!hasPassed || !(await isReusable())) return discard();
    await tab.page.unrouteAll();
    // A dialog that was still opening covers the button.
    await startNewSession(tab.page).catch(discard);
  });

  /** Resolves to the tab, or to nothing if this test already has it. */
  return async function takeTab() {
    if (isTaken) return undefined;
    isTaken = true;
    if (tab) {
      const isReady = (await isReusable()) && (await startScreenOf(tab.page).isVisible());
      if (isReady) return tab.page;
      await discard();
    }
    const page = await open();
    tab = { page, url: dsh.url, viewport: page.viewportSize() };
    await startNewSession(page);
    return page;
  };
}
