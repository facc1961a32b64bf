import * as assert from 'uvu/assert';
import { manifestElements } from '../../scripts/manifest.js';
import { ChangePanel } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';
import { repliesFor, SAMPLES } from './element-samples.js';
import { installStage } from './stage.js';

const test = suite("inside a framework's state");
const pages = usePages(test);
const REPLIES = { a: repliesFor('a'), other: repliesFor('other') };

/** Runs in the page. Makes `window.hold`, which does to a value what one kind of store does. */
function installStore(kind) {
  const isObject = (value) => typeof value === 'object' && value !== null;
  const proxies = new WeakMap();
  const refuse = (_, name) => {
    throw new Error(`The page's data was changed at ${String(name)}.`);
  };
  // Stricter than Vue or Svelte: it wraps instances of any class, and allows no writing.
  function proxied(value) {
    if (!isObject(value)) return value;
    const get = (target, name, receiver) => proxied(Reflect.get(target, name, receiver));
    if (!proxies.has(value)) proxies.set(value, new Proxy(value, { get, set: refuse, deleteProperty: refuse }));
    return proxies.get(value);
  }
  function frozen(value) {
    if (isObject(value) && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
    return value;
  }
  window.hold = { proxied, frozen }[kind];
}

for (const kind of ['proxied', 'frozen']) {
  async function openPage() {
    const page = await pages.open();
    await page.evaluate(installStage, REPLIES);
    await page.evaluate(installStore, kind);
    return page;
  }

  /** Mounts an element whose properties, and client if it has a session, come out of the store. */
  function show(page, tag, properties) {
    return page.evaluate(
      async ([name, values]) => {
        const { stage, hold, kit } = window;
        stage.mount(name, hold(values));
        const client = new kit.HostClient({ baseUrl: crypto.randomUUID(), fetch: stage.fetch });
        if (values.sessionId) stage.provider.client = hold(client);
        await stage.settle();
      },
      [tag, properties],
    );
  }

  /** Puts each event of a type in the store, and keeps a structured clone of its detail in `window.details`. */
  function collect(page, type) {
    return page.evaluate((name) => {
      window.details = [];
      document.addEventListener(name, (event) => {
        window.details.push(structuredClone(event.detail));
        window.hold(event.detail);
        event.waitUntil(Promise.resolve());
      });
    }, type);
  }
  const firstDetail = async (page) => (await page.waitForFunction(() => window.details[0])).jsonValue();

  test(`every element reads through a ${kind} client, and shows ${kind} data`, async () => {
    const page = await openPage();
    for (const [tag, { reads, properties, opener }] of Object.entries(SAMPLES)) {
      const given = reads.flatMap((read) => read.given ?? []);
      for (const { property, value, shows } of [...reads.slice(0, 1), ...given]) {
        await show(page, tag, { sessionId: 'a', ...properties, ...(property && { [property]: value }) });
        if (opener) await page.evaluate((name) => window.stage.press(name), opener);
        await eventually(async () => assert.match(await page.evaluate(() => window.stage.describe()), shows, tag));
      }
    }
  });

  test(`${kind} files are coloured in the worker, commented on and sent`, async () => {
    const page = await openPage();
    await collect(page, 'feedback-send');
    const files = [{ path: 'a.js', before: 'const one = 1;\n', after: 'const two = 2;\n' }];
    const criteria = [{ id: 'c', text: 'It counts' }];
    await show(page, 'change-review-panel', { files, criteria });
    const panel = new ChangePanel(page);
    await panel.commentOn('a.js', 1, 'Why two?');
    await panel.tickOf('It counts').check();
    await panel.send();
    assert.match(JSON.stringify(await firstDetail(page)), 'Why two?');
    await eventually(() => assert.is(page.workers().length, 1));
  });

  test(`a draft comes back from a ${kind} storage, is edited, and makes a decision that can be cloned`, async () => {
    const page = await openPage();
    await collect(page, 'plan-decision');
    await page.evaluate(() => {
      const { stage, hold } = window;
      const rows = new Map();
      const drafts = hold({
        load: async () => hold([...rows.values()]),
        save: async (_, entries) => hold(entries).forEach((entry) => rows.set(entry.plan + entry.id, entry)),
        subscribe: () => () => undefined,
      });
      window.rows = rows;
      window.reopen = () => {
        stage.mount('plan-review-panel', { markdown: '# Release\n\nShip on Friday.', sessionId: 's' });
        // A storage of its own for each panel, so that nothing comes from memory.
        stage.provider.drafts = hold({ ...drafts });
      };
      window.reopen();
    });
    const panel = await new Panel(page).ready();
    await panel.comment('Friday', 'Too late');
    await page.waitForFunction(() => [...window.rows.values()].some(({ value }) => value?.saved));
    await page.evaluate(() => window.reopen());
    await panel.cards.getByText('Too late').waitFor();
    await panel.comment('Ship', 'Where?');
    await panel.button('Revise plan').click();
    const { comments } = await firstDetail(page);
    assert.equal(
      comments.map(({ note, lines }) => [note, lines]),
      [
        ['Where?', [3, 3]],
        ['Too late', [3, 3]],
      ],
    );
  });
}

test('null or undefined in any property is the same as not setting it', async () => {
  const page = await pages.open();
  await page.evaluate(installStage, REPLIES);
  const settable = manifestElements()
    .filter(({ tagName }) => tagName !== 'review-kit-provider')
    .map(({ tagName, members }) => [
      tagName,
      members.filter(({ kind, readonly }) => kind === 'field' && !readonly).map(({ name }) => name),
    ]);
  const differing = await page.evaluate(async (elements) => {
    const { stage } = window;
    const found = [];
    for (const [tag, names] of elements) {
      const valuesWith = async (properties) => {
        stage.mount(tag, properties);
        Object.assign(stage.provider, { client: null, drafts: null, locale: null });
        await stage.element.updateComplete;
        return JSON.stringify(names.map((name) => String(JSON.stringify(stage.element[name]))));
      };
      const defaults = await valuesWith({});
      for (const nothing of [null, undefined]) {
        const values = await valuesWith(Object.fromEntries(names.map((name) => [name, nothing])));
        if (values !== defaults) found.push(`${tag} with ${nothing}: ${values}, not ${defaults}`);
      }
    }
    return found;
  }, settable);
  assert.equal(differing, []);
});

test('a client keeps its token out of what a store would save', async () => {
  const page = await pages.open();
  const saved = await page.evaluate(() => JSON.stringify({ client: new window.kit.HostClient({ token: 'secret' }) }));
  assert.not.match(saved, 'secret');
});

test.run();
