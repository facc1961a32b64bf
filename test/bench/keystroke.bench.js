import { commentsOn } from './support/plans.js';
import { proseOf } from './support/prose.js';
import { growthRow, interleave } from './support/rows.js';

const TYPED = ' It also needs a way back if the migration breaks.';
/** Slow enough for each key to get a frame of its own. */
const KEY_INTERVAL_MS = 40;

/** Runs in the page. */
async function editFirstComment([properties, count]) {
  const panel = (window.panel = window.bench.mountPanel(properties));
  await panel.renderComplete;
  const cards = panel.shadowRoot.querySelectorAll('.own > .card');
  if (cards.length !== count) throw new Error('Comments are missing');
  cards[0].querySelector('.card-head button').click();
  // Restoring the draft writes it to the browser's storage, which must be over before typing starts.
  await new Promise((resolve) => setTimeout(resolve, 700));
}

export default async function* (rig) {
  const markdown = proseOf(70_000);
  const measure = (count) => () =>
    rig.withPage(async (page, sessionId) => {
      await rig.saveDraft(page, sessionId, commentsOn(markdown, count));
      await page.evaluate(editFirstComment, [{ markdown, sessionId }, count]);
      const tasks = await rig.tasksDuring(page, () => page.keyboard.type(TYPED, { delay: KEY_INTERVAL_MS }));
      const text = await page.evaluate(() => window.panel.shadowRoot.querySelector('.editor textarea').value);
      if (!text.includes(TYPED)) throw new Error('The keys did not reach the comment');
      return tasks.reduce((sum, task) => sum + task) / TYPED.length;
    });
  const medians = await interleave(7, measure(200), measure(1));
  yield growthRow('A keystroke in a comment, with 200 comments', medians, { against: 'one comment', times: 1.5 });
}
