import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';
import { startConsumer, tags } from './consumer.js';
import { REACT_VERSIONS } from './react-versions.js';

const test = suite('the React bridge');
const newContext = useBrowser(test);
const APP = `
  import * as kit from 'dsh-review-kit/react';
  import { createElement, Fragment, StrictMode, version } from 'react';
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';

  const root = createRoot(document.querySelector('main'));
  const Mode = location.search === '?StrictMode' ? StrictMode : Fragment;
  const show = (tree) => flushSync(() => root.render(createElement(Mode, null, tree)));
  Object.assign(window, { kit, version, show, h: createElement, ref: { current: null }, calls: [], warnings: [] });
  window.showPanel = (props) => show(createElement(kit.PlanReviewPanel, { ref, markdown: '# Plan', ...props }));
  console.error = (...words) => warnings.push(words.join(' '));
`;
let consumer;

test.before(async () => {
  consumer = await startConsumer();
  for (const [major, options] of Object.entries(REACT_VERSIONS)) {
    const script = `<script type="module" src="${await consumer.bundle(APP, options)}"></script>`;
    consumer.write(`${major}.html`, `<!doctype html><link rel="icon" href="data:,"><main></main>${script}`);
  }
});
test.after(() => consumer?.close());

/* global kit, version, show, showPanel, h, ref, calls, warnings */

/** Declares a test for each version and mode. React must have nothing to warn of. */
function inEachReact(title, check) {
  for (const major of Object.keys(REACT_VERSIONS)) {
    for (const mode of ['plain', 'StrictMode']) {
      test(`React ${major}, ${mode}: ${title}`, async () => {
        const page = await consumer.open(await newContext(), `${major}.html?${mode}`);
        assert.is(await page.evaluate(() => version.split('.')[0]), major);
        await check(page);
        assert.equal(await page.evaluate(() => warnings), []);
      });
    }
  }
}

test('there is a component for every element', async () => {
  const page = await consumer.open(await newContext(), '18.html');
  assert.equal(
    await page.evaluate(() =>
      Object.values(kit)
        .flatMap((item) => item.displayName ?? [])
        .sort(),
    ),
    tags,
  );
});

inEachReact('own props become properties, the rest attributes, and the ref is the element', async (page) => {
  const seen = await page.evaluate(() => {
    const question = { id: 'q', labels: [] };
    showPanel({ question, takesFocus: false, className: 'wide', id: 'review', style: { margin: 4 } });
    const element = ref.current;
    return {
      isElement: element === document.querySelector('plan-review-panel'),
      properties: [element.question === question, element.takesFocus],
      attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    };
  });
  assert.equal(seen, {
    isElement: true,
    properties: [true, false],
    attributes: { class: 'wide', id: 'review', style: 'margin: 4px;' },
  });
  await page.getByRole('heading', { name: 'Plan', exact: true }).waitFor();
});

inEachReact('a prop that is removed or undefined restores the default', async (page) => {
  const labels = await page.evaluate(() =>
    [{ acceptLabel: 'Go' }, { acceptLabel: 'Ship' }, {}, { acceptLabel: 'Go' }, { acceptLabel: undefined }].map(
      (props) => (showPanel(props), ref.current.acceptLabel),
    ),
  );
  assert.equal(labels, ['Go', 'Ship', 'Accept plan', 'Go', 'Accept plan']);
});

inEachReact("an attribute that is removed goes, and a slot's name arrives", async (page) => {
  const seen = await page.evaluate(() =>
    [{ id: 'a', slot: 'b', title: 'c', tabIndex: 2, 'data-x': 'd' }, { id: undefined }].map(
      (props) => (showPanel(props), ref.current.getAttributeNames().sort()),
    ),
  );
  assert.equal(seen, [['data-x', 'id', 'slot', 'tabindex', 'title'], []]);
});

inEachReact('`hidden` hides only while it is true', async (page) => {
  const seen = await page.evaluate(() =>
    [false, true, false].map((hidden) => (showPanel({ hidden }), ref.current.hidden)),
  );
  assert.equal(seen, [false, true, false]);
});

inEachReact('rendering again does not undo what the person did', async (page) => {
  await page.evaluate(() => showPanel({ expanded: false }));
  await new Panel(page).button('Expand to full window').click();
  assert.is(await page.evaluate(() => (showPanel({ expanded: false, heading: 'New' }), ref.current.expanded)), true);
});

inEachReact('a prop that went away restores the default once, and no more', async (page) => {
  await page.evaluate(() => showPanel({ expanded: true }));
  assert.is(await page.evaluate(() => (showPanel({}), ref.current.expanded)), false);
  await new Panel(page).button('Expand to full window').click();
  assert.is(await page.evaluate(() => (showPanel({ heading: 'New' }), ref.current.expanded)), true);
});

inEachReact("a prop that went away no longer stands in the host's place", async (page) => {
  await page.evaluate(() => {
    const reply = (url) =>
      url.includes('changes')
        ? new Promise(() => {})
        : Promise.resolve(Response.json({ ok: true, enabled: window.isOn }));
    const client = new kit.HostClient({ fetch: reply });
    window.isOn = true;
    window.showToggle = (props) =>
      show(h(kit.ReviewKitProvider, { client }, h(kit.ClarifyToggle, { sessionId: 'one', ...props })));
    window.showToggle({ enabled: false });
  });
  await page.getByRole('switch', { checked: false }).waitFor();
  await page.evaluate(() => window.showToggle({ enabled: undefined }));
  await page.getByRole('switch', { checked: true }).waitFor();
  await page.evaluate(() => {
    window.isOn = false;
    window.showToggle({ sessionId: 'two' });
  });
  await page.getByRole('switch', { checked: false }).waitFor();
});

inEachReact('an event reaches the current handler, once', async (page) => {
  const panel = new Panel(page);
  for (const name of ['first', 'second', undefined]) {
    await page.evaluate((id) => showPanel({ onPlanClose: id && (() => calls.push(id)) }), name);
    await panel.button('Close').click();
  }
  await page.evaluate(() => showPanel({ onPlanDecision: (event) => calls.push(event.detail) }));
  await (await panel.ready()).button('Accept plan').click();
  await eventually(async () =>
    assert.equal(await page.evaluate(() => calls), [
      'first',
      'second',
      { decision: 'Accept plan', comments: [], note: '' },
    ]),
  );
});

inEachReact("a provider's services reach its children, and follow its props", async (page) => {
  for (const [locale, label] of [
    ['zh-CN', '接受计划'],
    [undefined, 'Accept plan'],
  ]) {
    await page.evaluate(
      (tag) => show(h(kit.ReviewKitProvider, { locale: tag }, h(kit.PlanReviewPanel, { markdown: '# Plan' }))),
      locale,
    );
    await new Panel(page).button(label).waitFor();
  }
});

inEachReact('unmounting leaves no element, ref, listener or highlight', async (page) => {
  const devtools = await page.context().newCDPSession(page);
  const listeners = async (expression) => {
    const { objectId } = (await devtools.send('Runtime.evaluate', { expression })).result;
    return (await devtools.send('DOMDebugger.getEventListeners', { objectId })).listeners.map(({ type }) => type);
  };
  // Playwright adds listeners of its own to the window when it first evaluates on an element.
  await page.locator('main').evaluate(() => undefined);
  const before = [await listeners('window'), await listeners('document')];

  await page.evaluate(() => showPanel({ markdown: 'Ship on Friday.', onPlanClose: () => calls.push('closed') }));
  const panel = await new Panel(page).ready();
  await panel.comment('Friday', 'Why?');
  await eventually(async () => assert.equal(await panel.highlighted(), ['Friday']));
  await page.evaluate(() => {
    window.removed = ref.current;
    show(null);
    window.removed.dispatchEvent(new Event('plan-close'));
  });

  assert.equal(await page.evaluate(() => [ref.current, window.removed.isConnected, calls]), [null, false, []]);
  assert.equal(await panel.highlighted(), []);
  // One stays until the draft is on disk.
  await eventually(async () => assert.equal([await listeners('window'), await listeners('document')], before));
});

test.run();
