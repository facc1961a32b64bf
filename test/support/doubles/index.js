import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { Panel } from '../panel.js';
import { root } from '../paths.js';
import { SESSION_ID, startHostDouble } from './host.js';
import { logOf } from './sessions.js';

/** A folder in which another React is installed. DSH moves to React 19 after 0.2.3-alpha.2. */
const { DOUBLE_REACT } = process.env;
const otherReact = (name) => [name, join(DOUBLE_REACT, 'node_modules', name)];

const [shell] = buildSync({
  entryPoints: [join(root, 'test/support/doubles/client.js')],
  bundle: true,
  write: false,
  alias: DOUBLE_REACT ? Object.fromEntries(['react', 'react-dom'].map(otherReact)) : {},
}).outputFiles;

/** Both built halves of the plugin, whole, in a double of 'early' or 'late' DSH 0.2. Settings is open unless told. */
export async function startDouble(generation, context, { without = [], showsSettings = true, ...options } = {}) {
  const settings = JSON.stringify({ generation, sessionId: SESSION_ID, without, showsSettings });
  const pages = {
    '/': `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><main></main><script>window.double = ${settings}</script><script src="shell.js"></script><script src="client.js"></script>`,
    '/shell.js': shell.text,
    '/client.js': readFileSync(join(root, 'dist/client.js')),
  };
  const host = await startHostDouble(generation, { pages, without, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.once('close', () => host.close());
  await page.exposeFunction('tellHost', (how, question, reply) => host[how](question, reply));
  await page.exposeFunction('askHost', () =>
    Object.fromEntries(
      [...host.runtime.agents].map(([id, { session, status }]) => [
        id,
        { events: logOf(session), running: status === 'running' },
      ]),
    ),
  );
  async function open() {
    await page.goto(`${host.url}/`);
    await page.evaluate(() => window.double.load());
    if (showsSettings && !without.includes('settings.section'))
      await page.locator('review-kit-settings').getByRole('switch').first().waitFor();
  }
  await open();
  const ask = (question, how) => page.evaluate(([asked, more]) => window.double.ask(asked, more), [question, how]);
  return {
    host,
    page,
    errors,
    open,
    ask,
    review: async (question, how) => (await ask(question, how), new Panel(page).ready()),
  };
}
