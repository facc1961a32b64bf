import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { startStandalone } from '../../adapters/standalone/server.ts';
import { assertAccessible } from '../support/browser.js';
import { held, say, startScriptedModel } from '../support/scripted-model.js';
import { blockNotices, usePages } from '../support/page.js';
import { root, scratch } from '../support/paths.js';
import '../support/source-workers.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("the observer's elements");
const pages = usePages(test);
const NARROW = { viewport: { width: 360, height: 740 } };
const EVENTS = ['note-action', 'note-check', 'observer-settings-change', 'topic-remove'];
const NOTE = {
  id: 'n1',
  line: 'The <b>backup</b> is gone.',
  tag: 'heads-up',
  explanation: 'It was **removed** in step 4. <img src=x>',
  evidence: `rm ${'backup/'.repeat(30)}`,
  shownAt: 0,
  origin: 'auto',
};
const USAGE = { calls: 3, input: 12_345_678, cached: 900_000, output: 60 };
const OVERVIEW = {
  settings: { language: 'auto', model: null, interval: 6, checksPerTurn: 0, dailyCalls: 100, timeoutSeconds: 120 },
  topics: { seen: ['First.', 'Second.'], known: ['Third.'], irrelevant: [], unclear: [] },
  today: USAGE,
  dailyCalls: 100,
};

/** An element after a text field that has the focus. With `isHosted`, it is under a provider. */
async function mount(tag, properties, { isHosted, prepare, ...options } = {}) {
  const page = await pages.open(options);
  await prepare?.(page);
  await page.evaluate(
    ([name, values, types, token]) => {
      const main = document.querySelector('main');
      main.insertAdjacentHTML('beforeend', '<textarea aria-label="Draft"></textarea>');
      main.lastChild.focus();
      const provider = main.appendChild(document.createElement('review-kit-provider'));
      if (token) provider.client = new window.kit.HostClient({ token });
      provider.append(Object.assign(document.createElement(name), values));
      window.events = [];
      for (const type of types)
        main.addEventListener(type, ({ detail }) => window.events.push(detail?.action ?? detail));
    },
    [tag, properties, EVENTS, isHosted && pages.site.token],
  );
  const element = page.locator(tag);
  return {
    page,
    element,
    button: (name) => element.getByRole('button', { name, exact: true }),
    events: () => page.evaluate(() => window.events),
    set: (values) => element.evaluate((it, given) => Object.assign(it, given).updateComplete, values),
    async assertUsable() {
      await assertAccessible(page);
      assert.is(await page.evaluate(() => document.documentElement.scrollWidth - visualViewport.width), 0);
    },
  };
}

const isFocused = (locator) => eventually(async () => assert.ok(await locator.evaluate((it) => it.matches(':focus'))));

test('a note arrives in a status that was already there, as text, and takes no focus', async () => {
  const { page, element, set, assertUsable } = await mount('ysk-note', {}, NARROW);
  const status = await element.getByRole('status', { includeHidden: true }).elementHandle();
  assert.is((await element.boundingBox()).height, 0);
  await set({ note: NOTE });
  assert.match(await status.innerText(), /Heads up\s+The <b>backup<\/b> is gone\./);
  await isFocused(page.getByRole('textbox'));
  await assertUsable();
});

test('a note is worked by keyboard alone, and focus is never lost', async () => {
  const { page, element, button, events, assertUsable } = await mount(
    'ysk-note',
    { note: NOTE },
    { ...NARROW, colorScheme: 'dark' },
  );
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Enter');
  await element.locator('strong', { hasText: 'removed' }).waitFor();
  assert.is(await element.locator('img').count(), 0);
  await assertUsable();
  await press('Escape');
  await isFocused(button('Open note'));
  await assertUsable();
  await press('Enter', 'Tab', 'Tab');
  await isFocused(button('Understood'));
  await press('Enter');
  await isFocused(button('Undo'));
  await press('Enter');
  await button('Dismiss').press('Enter');
  await isFocused(button('Helpful'));
  assert.is(await button('Not relevant').count(), 0);
  await assertUsable();
  await press('Enter');
  await isFocused(page.getByRole('textbox'));
  assert.equal(await events(), ['expand', 'known', 'undo', 'dismiss', 'helpful']);
});

test('a double click is one action, and feedback goes after 20 seconds', async () => {
  const { page, button, events, set } = await mount(
    'ysk-note',
    { note: NOTE },
    { prepare: (it) => it.clock.install() },
  );
  await button('Learn more').dispatchEvent('click', { detail: 1 });
  await button('Understood').dispatchEvent('click', { detail: 2 });
  await page.clock.pauseAt(Date.now() + 60_000);
  await button('Dismiss').dispatchEvent('click');
  await page.clock.runFor(19_900);
  assert.is(await button('Helpful').count(), 1);
  await page.clock.runFor(200);
  assert.equal([await button('Helpful').count(), await events()], [0, ['expand', 'dismiss']]);
  await set({ note: { ...NOTE, id: 'n2' } });
  assert.is(await button('Knew this already').count(), 1);
});

test('the embedder can supply an explanation later, or say that it failed', async () => {
  const bare = { ...NOTE, explanation: undefined };
  const { element, button, set, assertUsable } = await mount('ysk-note', { note: bare });
  await button('Learn more').click();
  await element.getByText('Writing an explanation').waitFor();
  await set({ stage: 'failed' });
  await assertUsable();
  await button('Try again').click();
  await set({ note: { ...bare, explanation: 'Here it is.' } });
  await element.getByText('Here it is.').waitFor();
});

test('after a failed explanation the evidence and every other action stay', async () => {
  const bare = { ...NOTE, explanation: undefined };
  const { element, button, set, events } = await mount('ysk-note', { note: bare, stage: 'failed' });
  await element.getByText(NOTE.evidence).waitFor();
  for (const name of ['Try again', 'Chat in main session', 'Dismiss']) await button(name).waitFor();
  await button('Knew this already').click();
  await button('Undo').click();
  await set({ stage: 'failed' });
  await button('Try again').click();
  assert.equal(await events(), ['known', 'undo', 'expand']);
});

test('a note that waits is a mark, which the person can open', async () => {
  const { element, button, assertUsable } = await mount('ysk-note', { note: NOTE, waits: true }, NARROW);
  await element.getByRole('status').getByText('A note is waiting.').waitFor();
  await assertUsable();
  await button('Open note').press('Enter');
  await element.getByText(NOTE.line).waitFor();
});

test('evidence asks the page to go to a place, and says so if the page does not', async () => {
  const places = [
    { kind: 'tool-call', turn: 1, callId: 'c' },
    { kind: 'changes', turn: 1, location: { path: `src/${'long-'.repeat(30)}name.js`, line: 7 } },
  ];
  const { page, element, button, assertUsable } = await mount('ysk-history', { notes: [{ ...NOTE, places }] }, NARROW);
  await button('You should know').click();
  await element.locator('summary').click();
  await button('Show in conversation').click();
  await element.getByRole('alert').getByText('This page has no way to go there.').waitFor();
  await assertUsable();
  await element.evaluate((it) => {
    window.places = [];
    it.addEventListener('evidence-open', (event) => {
      const count = window.places.push(event.detail.place);
      event.waitUntil(count === 1 ? Promise.reject(new Error('It is gone.')) : Promise.resolve());
    });
  });
  await button('Show in conversation').click();
  await element.getByRole('alert').getByText('It is gone.').waitFor();
  await element.getByRole('button', { name: /Show in Changes long-.*name\.js:7/ }).click();
  await element.getByRole('dialog').waitFor({ state: 'hidden' });
  await isFocused(button('You should know'));
  assert.equal(await page.evaluate(() => window.places), places);
});

test('Chat closes the note only once its text was inserted', async () => {
  const { page, element, button, set, events } = await mount('ysk-note', { note: NOTE, hasDraft: true });
  await element.evaluate((it) => {
    window.texts = [];
    it.addEventListener('note-chat', (event) => {
      const count = window.texts.push(event.detail.text);
      if (count > 1) event.waitUntil(count === 2 ? Promise.reject(new Error('Locked.')) : Promise.resolve());
    });
  });
  await button('Chat in main session').click();
  await element.getByRole('alert').getByText('draft').waitFor();
  await set({ hasDraft: false });
  // By keyboard, since clicks in quick succession can count as a double click.
  await button('Chat in main session').press('Enter');
  await button('Chat in main session').press('Enter');
  await element.getByRole('alert').getByText('Locked.').waitFor();
  await button('Chat in main session').press('Enter');
  await element.getByText('is gone').waitFor({ state: 'detached' });
  const text = `Let's talk about this note:\n\n> ${NOTE.line}\n> \n> ${NOTE.explanation}\n\n`;
  assert.equal([await page.evaluate(() => window.texts), await events()], [[text, text, text], ['chat']]);
});

test('the history shows notes, cost, a pause and the last failure, in either language', async () => {
  const session = { usage: USAGE, today: USAGE, dailyCalls: 100, isChecking: false };
  const { page, element, button, set, events, assertUsable } = await mount('ysk-history', { session }, NARROW);
  await button('You should know').press('Enter');
  await element.getByText('No notes in this session yet.').waitFor();
  await button('Check now').click();
  const trouble = { pause: { kind: 'model-gone', model: 'a/b' }, failure: { at: 0, kind: 'timeout', detail: '' } };
  await set({ notes: [NOTE], session: { ...session, ...trouble } });
  await button('Check now').press('Enter');
  await element.locator('summary').press('Enter');
  await element.getByText('removed', { exact: true }).waitFor();
  assert.match(
    await element.getByRole('dialog').innerText(),
    /a\/b is no longer[^]*3 \/ 100\s+12M\s+900,000[^]*in time/,
  );
  const { x, width } = await element.getByRole('dialog').boundingBox();
  assert.ok(x >= 0 && x + width <= 360);
  await assertUsable();
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await button('立即检查').press('Escape');
  await isFocused(button('你应该知道'));
  assert.equal(await events(), [null]);
});

test('an invalid value is refused beside its field, and a list is cleared only after confirming', async () => {
  const models = [{ provider: 'p', providerName: 'Acme', model: 'm', name: 'Small' }];
  const { element, button, events, assertUsable } = await mount('ysk-settings', { overview: OVERVIEW, models }, NARROW);
  const field = element.getByRole('textbox', { name: 'Steps between checks' });
  for (const value of ['0', '', '1.5', '1e2', '1001', '１２']) {
    await field.fill(value);
    await field.press('Enter');
    assert.is(await field.getAttribute('aria-invalid'), String(value !== '１２'), value);
    if (value !== '0') continue;
    await element
      .locator('.row', { has: element.page().locator('#interval') })
      .getByText('from 1 to 1000')
      .waitFor();
    await assertUsable();
  }
  await element.getByRole('combobox', { name: 'Observer model' }).selectOption('Small');
  await element.getByText('sends the whole context to Acme').waitFor();

  await element.getByText('Seen 2').click();
  await button('Remove: Second.').click();
  await isFocused(element.getByText('Seen 1'));
  await button('Clear list').dblclick();
  await button('Clear list').click();
  await assertUsable();
  await button('Remove all').click();
  await element.getByText('Seen 0').waitFor();
  await element.getByText('Known 1').waitFor();
  assert.equal(await events(), [
    { interval: 12 },
    { model: { provider: 'p', model: 'm' } },
    { list: 'seen', topic: 'Second.' },
    { list: 'seen', topic: undefined },
  ]);
});

test('a host that fails is never shown as empty, and a choice that was not saved goes back', async () => {
  const OBSERVER_ROUTES = /api\/review-kit\/observer/;
  const fail = (page) => Promise.all([blockNotices(page), page.route(OBSERVER_ROUTES, (route) => route.abort())]);
  const options = {
    isHosted: true,
    prepare: fail,
  };
  const history = await mount('ysk-history', { sessionId: 'session-a' }, options);
  await history.button('You should know').click();
  await history.element.getByRole('alert').getByText('Could not load').waitFor();
  assert.is(await history.element.getByText('No notes').count(), 0);

  const { page, element, button, events } = await mount('ysk-settings', {}, options);
  await element.getByRole('alert').getByText('Could not load').waitFor();
  await page.unroute(OBSERVER_ROUTES);
  await button('Try again').click();
  await element.getByText('Paused: no model endpoint is set.').waitFor();
  await page.route(/observer\/settings/, (route) => route.abort());
  const language = element.getByRole('combobox', { name: 'Language of notes' });
  await language.selectOption('中文');
  await element
    .getByRole('alert')
    .getByText(/That did not work\..*did not answer/)
    .waitFor();
  assert.equal([await language.inputValue(), await events()], ['auto', []]);
});

test('a newer note shows beside an expanded or minimized one, and takes its place when asked', async () => {
  const newer = { ...NOTE, id: 'n2', line: `The <i>index</i> is missing${' too'.repeat(40)}.` };
  let view = { note: NOTE, stage: 'explained', wasExpanded: true, newer };
  const actions = [];
  async function prepare(page) {
    await page.route(/observer\?/, (route) => route.fulfill({ json: { ok: true, view } }));
    await page.route(/observer\/act/, (route) => {
      const { noteId, action } = route.request().postDataJSON();
      actions.push([noteId, action]);
      view = { note: newer, stage: 'offer', wasExpanded: false };
      return route.fulfill({ json: { ok: true, accepted: true } });
    });
  }
  const options = { ...NARROW, isHosted: true, prepare };
  const { element, button, assertUsable } = await mount('ysk-note', { sessionId: 'session-a' }, options);
  await element.locator('[aria-live]').getByText(newer.line).waitFor();
  await element.getByText('removed', { exact: true }).waitFor();
  await assertUsable();
  await button('Minimize').click();
  await button('Show newer note').press('Enter');
  await element.getByRole('status').getByText(newer.line).waitFor();
  await isFocused(element.getByRole('region'));
  assert.equal([actions, await button('Show newer note').count()], [[['n1', 'newer']], 0]);
});

test('a reply that could not be read marks the light bulb, and is shown as a failure with its words', async () => {
  const failure = { at: 0, kind: 'unreadable-reply', detail: 'Well, <b>maybe</b>' };
  const session = { usage: USAGE, today: USAGE, dailyCalls: 100, isChecking: false, outcome: 'failed', failure };
  const { element, button, assertUsable } = await mount('ysk-history', { session }, NARROW);
  assert.is(await button('You should know').getAttribute('title'), 'The last check failed.');
  await button('You should know').click();
  await element.getByRole('alert').getByText("The model's reply could not be read.").waitFor();
  await element.getByText("The model's reply", { exact: true }).click();
  await element.getByText(failure.detail).waitFor();
  assert.not.match(await element.getByRole('dialog').innerText(), 'found nothing');
  await assertUsable();
});

test('the gallery labels its samples, and shows real notes once it has an endpoint', async () => {
  const model = await startScriptedModel();
  const site = readdirSync(join(root, 'dist/gallery')).map((name) => [`/${name}`, join(root, 'dist/gallery', name)]);
  const files = { ...Object.fromEntries(site), '/': join(root, 'dist/served-gallery.html') };
  const servers = [];
  async function visit(endpoint) {
    const server = await startStandalone({
      dataDir: scratch(),
      workspace: join(root, 'demo/plans'),
      port: 0,
      files,
      endpoint,
    });
    servers.push(server);
    return (await pages.open({ site: { origin: `${server.origin}/?token=${server.token}#tour` } })).locator(
      '#ysk-note',
    );
  }
  try {
    const samples = await visit();
    await samples.getByText('Sample note, written in advance').waitFor();
    await samples.getByRole('button', { name: 'Chat in main session' }).click();
    assert.match(await samples.locator('textarea').inputValue(), '> The migration passes');

    const explanation = held();
    model.reset([], [say('learn: Some orders were left out.'), explanation]);
    const real = await visit({ baseUrl: model.url, model: 'small' });
    await real.getByRole('button', { name: 'Check the sample conversation' }).click();
    await real.getByRole('button', { name: 'Learn more' }).click();
    await real.getByText('Writing an explanation').waitFor();
    explanation.release(say('They have no currency.'));
    await real.getByText('They have no currency.').waitFor();
    assert.is(await real.getByText('Sample note').count(), 0);
    await real.page().getByRole('switch', { name: 'You should know' }).click();
    await real.locator('ysk-note').getByText('left out').waitFor({ state: 'detached' });
  } finally {
    await Promise.all([...servers, model].map((server) => server.close()));
  }
});

test.run();
