import { commentsOn } from './plans.js';
import { stage } from './rig.js';

/** Shows `before` in a panel and sends comments on it. The function returned shows `after`, then its changes. */
export async function prepareSecondRound(rig, page, sessionId, { before, after, commentCount }) {
  await rig.saveDraft(page, sessionId, commentsOn(before, commentCount));
  // Buttons are found by hand, as a locator would search the whole plan on the thread being measured.
  await page.evaluate(
    async (properties) => {
      const panel = (window.panel = window.bench.mountPanel(properties));
      await panel.renderComplete;
      await new Promise((resolve) => {
        panel.addEventListener('plan-decision', resolve);
        panel.shadowRoot.querySelector('.decisions button').click();
      });
    },
    { markdown: before, sessionId },
  );
  await stage(page, after);
  return () =>
    page.evaluate(async (count) => {
      const { panel, bench } = window;
      const start = performance.now();
      panel.markdown = window.plan;
      await panel.renderComplete;
      await bench.afterFrame();
      panel.shadowRoot.querySelector('.views button:last-child').click();
      await panel.renderComplete;
      await bench.afterFrame();
      const elapsed = performance.now() - start;
      if (panel.shadowRoot.querySelectorAll('.earlier > .card').length !== count)
        throw new Error('Comments are missing');
      if (!panel.shadowRoot.querySelector('markdown-diff').changeCount) throw new Error('No change is shown');
      return elapsed;
    }, commentCount);
}
