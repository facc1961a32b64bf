import * as assert from 'uvu/assert';
import { generatePlan } from '../support/markdown.js';
import { usePages } from '../support/page.js';
import { suite } from '../support/suite.js';

const test = suite("markdown-view's first screen", { timeout: 60_000 });
const pages = usePages(test);

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('');

/** Runs in the page. Shows a plan in a box, and reports on its first frame and on the finished view. */
async function showInBox([markdown, style]) {
  const box = document.body.appendChild(Object.assign(document.createElement('div'), { style }));
  const view = box.appendChild(Object.assign(document.createElement('markdown-view'), { markdown }));
  const edge = () => Math.min(innerHeight, box.getBoundingClientRect().bottom);
  const look = () => ({
    inSight: [...view.shadowRoot.querySelectorAll('h1, h2, p, li, tr, pre, a')]
      .map((element) => [element.localName, Math.round(element.getBoundingClientRect().top)])
      .filter(([, top]) => top < edge()),
    reach: view.getBoundingClientRect().bottom - edge(),
    inert: view.shadowRoot.querySelectorAll('[inert]').length,
  });
  await new Promise(requestAnimationFrame);
  const first = look();
  await view.renderComplete;
  await new Promise(requestAnimationFrame);
  const last = look();
  box.remove();
  return { first, last };
}

test('the first frame fills the box with little to spare, and nothing in sight moves afterwards', async () => {
  const page = await pages.open();
  const plans = {
    sections: generatePlan(12_000),
    list: repeat(400, (n) => `- [ ] Step ${n} of many\n`),
    table: `| A | B |\n|---|---|\n${repeat(400, (n) => `| row | ${n} |\n`)}`,
    code: `\`\`\`js\n${repeat(600, (n) => `const a${n} = 1;\n`)}\`\`\`\n`,
    'one line': repeat(900, (n) => `第${n}步，**先备份**，再迁移。`),
    'links defined below': `${repeat(300, () => 'See [the spec].\n\n')}[the spec]: https://example.com\n`,
  };
  const boxes = ['width: 680px; height: 590px; overflow: auto', 'max-height: 700px; overflow: auto', 'width: 900px'];
  for (const [index, [name, plan]] of Object.entries(plans).entries()) {
    const { first, last } = await page.evaluate(showInBox, [plan, boxes[index % boxes.length]]);
    assert.ok(first.reach >= 0 && first.reach < 700, `${name} reaches ${first.reach} px past the edge`);
    assert.equal(first.inSight, last.inSight, name);
    assert.is(last.inert, 0, name);
    if (name === 'code') assert.is(first.inert, 1, 'half of the code could be copied');
  }
});

test('an idle page rehearses, which starts no Worker, asks for nothing, stores nothing and leaves nothing behind', async () => {
  const init = () => {
    const idle = [];
    window.requestIdleCallback = (callback) => idle.push(callback);
    window.Worker = window.fetch = indexedDB.open = Storage.prototype.setItem = () => (window.wasAsked = true);
    window.passIdleTime = async () => {
      const counts = [];
      while (idle.length > 0) {
        const nextTask = new Promise((resolve) =>
          setTimeout(() => resolve(document.documentElement.childElementCount)),
        );
        idle.shift()();
        counts.push(await nextTask);
      }
      return counts;
    };
  };
  const page = await pages.open({ init });
  const { counts, added, wasAsked } = await page.evaluate(async () => {
    let added = 0;
    const count = (records) => (added += records.filter((record) => record.addedNodes.length > 0).length);
    new MutationObserver(count).observe(document.documentElement, { childList: true });
    return { counts: await window.passIdleTime(), added, wasAsked: window.wasAsked };
  });
  assert.ok(added > 0);
  assert.equal([[...new Set(counts)], wasAsked], [[2], undefined]);
});

test('a rehearsal beside an open plan sends the page no event, and leaves its focus, typing and highlights', async () => {
  const init = () => {
    window.idle = [];
    window.requestIdleCallback = (callback) => window.idle.push(callback);
  };
  const panel = await pages.panel({ markdown: '# Release\n\nDeploy on Friday, and rest.' }, { init });
  await panel.comment('Friday', 'Too late');
  await panel.startComment('rest', 'Half');
  const [played, heard] = await panel.page.evaluate(async () => {
    const types = [];
    const note = ({ type }) => types.push(type);
    const { dispatchEvent } = EventTarget.prototype;
    EventTarget.prototype.dispatchEvent = function (event) {
      window.addEventListener(event.type, note);
      return dispatchEvent.call(this, event);
    };
    for (const type of ['focusin', 'focusout']) window.addEventListener(type, note);
    let count = 0;
    for (; window.idle.length > 0; count++) {
      window.idle.shift()();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return [count, types];
  });
  assert.ok(played > 0);
  assert.equal(heard, []);
  await panel.page.keyboard.type(' typed');
  assert.is(await panel.field('Comment').inputValue(), 'Half typed');
  assert.ok((await panel.highlighted()).includes('Friday'));
});

test.run();
