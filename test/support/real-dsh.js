import * as assert from 'uvu/assert';
import { useBrowser } from './browser.js';
import { startNewSession } from './dsh-page.js';
import { Dsh } from './dsh.js';
import { startScriptedModel, textOf } from './scripted-model.js';
import { useSharedTab } from './shared-tab.js';
import { eventually } from './suite.js';

/** Enough for a turn of 60 steps on a busy machine. */
const LONG_TURN_MS = 60_000;

export const composerOf = (page) => page.locator('[data-composer-card] textarea');

export async function send(page, prompt) {
  await composerOf(page).fill(prompt);
  await composerOf(page).press('Enter');
}

const isContextOfDsh = (text) => text.startsWith('Current runtime context') || text.startsWith('<system-reminder>');

/** The conversation in a request as texts, less the system prompt and DSH's own context notices. */
export function transcriptOf({ messages }) {
  return messages
    .filter(({ role }) => role !== 'system')
    .map(textOf)
    .filter((text) => !isContextOfDsh(text));
}

/**
 * Gives a suite a real DSH with the kit, on a scripted model, and a browser. `settings` is YAML for DSH.
 * With `sharesTab`, the first page of each test is one that earlier tests have used, unless it asks for options.
 */
export async function useDsh(test, { settings, sharesTab = false } = {}) {
  const newContext = useBrowser(test);
  const model = await startScriptedModel();
  const dsh = new Dsh(model.url, settings).withKit();
  test.before(() => dsh.start());
  test.after(async () => {
    await dsh.stop();
    model.close();
  });

  const request = (index) => eventually(() => model.requests[index] ?? assert.unreachable(`no request ${index}`));

  async function freshPage(options) {
    const page = await (await newContext(options)).newPage();
    await page.goto(dsh.url);
    return page;
  }

  const takeTab = useSharedTab(test, dsh, () => freshPage({ outlivesTest: true }));
  const sharedPage = (options) => (sharesTab && !options ? takeTab() : undefined);
  const newPage = async (options) => (await sharedPage(options)) ?? freshPage(options);

  async function newSession(options) {
    const shared = await sharedPage(options);
    if (shared) return shared;
    const page = await freshPage(options);
    await startNewSession(page);
    return page;
  }

  /** Forgets earlier requests, and has the model answer the next ones with `steps`. */
  const script = (...steps) => model.reset(steps);

  return {
    model,
    dsh,
    request,
    script,
    newContext,
    newPage,
    newSession,

    /** Sends a prompt in a new session, which the model answers with `steps`. */
    async converse(prompt, ...steps) {
      script(...steps);
      const page = await newSession();
      await send(page, prompt);
      return page;
    },

    /** What a request holds after the model's last message. */
    async received(index) {
      const { messages } = await request(index);
      return transcriptOf({ messages: messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1) });
    },

    kit: (route, body) => dsh.kit(route, body),

    /** Every event of a session, once no turn is open. */
    async settled(sessionId, turns) {
      return eventually(async () => {
        const events = (await dsh.api('session.history', { sessionId, maxMessages: 1000 })).events.map(
          (entry) => entry.event ?? entry,
        );
        const count = (wanted) => events.filter(({ type }) => type === wanted).length;
        assert.is(count('turn/end'), turns ?? count('turn/start'));
        return events;
      }, LONG_TURN_MS);
    },
  };
}
