import { isDeepStrictEqual } from 'node:util';
import { startNewSession } from './dsh-page.js';

/**
 * One tab that a suite's tests use in turn, because loading DSH's page costs more than most tests do. Each finds it on
 * the start screen of a new session. It is replaced after a test that failed, restarted DSH, or left it changed.
 * `open` gives a newly loaded page.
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

  test.afterEach(async ({ hasPassed }) => {
    isTaken = false;
    if (!tab) return;
    if (hasPassed && (await isReusable())) {
      await tab.page.unrouteAll();
      await startNewSession(tab.page);
    } else {
      await tab.page.context().close();
      tab = undefined;
    }
  });

  /** Resolves to the tab, or to nothing if this test already has it. */
  return async function takeTab() {
    if (isTaken) return undefined;
    isTaken = true;
    if (tab?.url !== dsh.url) {
      await tab?.page.context().close();
      const page = await open();
      tab = { page, url: dsh.url, viewport: page.viewportSize() };
      await startNewSession(page);
    }
    return tab.page;
  };
}
