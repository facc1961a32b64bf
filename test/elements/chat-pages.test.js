import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { nodeListener } from '../../adapters/chat/index.ts';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { ask, askPlan, calling, chatRig, closeChats, SESSION, write } from '../support/chat-rig.js';
import { root } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("the chat's elements in pages unlike the manual's");
const newContext = useBrowser(test);
const servers = [];
const OTHER = 'session-two';

test.afterEach(async () => {
  await closeChats();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** Runs in the page. Each `section` shows one session, and draws all of its messages again at each change. */
function wire({ HostClient }, token) {
  document.querySelector('review-kit-provider').client = new HostClient({ token });
  for (const pane of document.querySelectorAll('section')) {
    pane.draw = async () => {
      const { session: sessionId } = pane.dataset;
      const messages = await (await fetch(`messages/${sessionId}`)).json();
      if (sessionId !== pane.dataset.session) return;
      const drawn = messages.flatMap(({ role, content }, index) => {
        const element = Object.assign(document.createElement('review-kit-message'), { sessionId, index });
        element.textContent = content;
        return role === 'tool' || !content ? [] : element;
      });
      pane.querySelector('div').replaceChildren(...drawn);
    };
    pane.show = (sessionId) => {
      pane.dataset.session = sessionId;
      for (const element of pane.querySelectorAll(':scope > *')) element.sessionId = sessionId;
    };
    pane.addEventListener('session-change', pane.draw);
    pane.show(pane.dataset.session);
  }
  document.addEventListener('session-open', ({ detail }) => document.querySelector('section').show(detail.sessionId));
}

const pane = (id, composer = `<textarea id="text-${id}" aria-label="Message"></textarea>`) => `
  <section data-session="${id}" aria-label="${id}">
    <review-kit-toolbar></review-kit-toolbar><div></div>
    <review-kit-dock composer="text-${id}"></review-kit-dock>${composer}
  </section>`;

async function open(rig, body = pane(SESSION)) {
  const markup = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Chat</title><link rel="icon" href="data:,">
    <main><h1>Chat</h1><review-kit-provider>${body}<review-kit-dialogs></review-kit-dialogs></review-kit-provider></main>
    <script type="module">import * as kit from './elements.js'; (${wire})(kit, '${rig.chat.token}');</script>`;
  const typed = (content, type) => new Response(content, { headers: { 'content-type': type } });
  function respond(request) {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith('/api/')) return rig.chat.fetch(request);
    if (pathname.startsWith('/messages/')) return Response.json(rig.sessions.get(pathname.split('/')[2]) ?? []);
    if (pathname === '/') return typed(markup, 'text/html');
    return typed(readFileSync(join(root, 'dist', pathname)), 'text/javascript');
  }
  const server = createServer(nodeListener(async (request) => respond(request))).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  const page = await (await newContext()).newPage();
  const refusals = [];
  page.on('response', (response) => response.ok() || refusals.push(`${response.status()} ${response.url()}`));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' });
  const message = (text) => page.locator('review-kit-message').filter({ hasText: text });
  async function look(name) {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `chat-${name}.png`) });
  }
  return { page, button, message, refusals, look };
}

const CONTROLS = {
  Retry: ['read', 'send', 'fork'],
  'Comment on this reply': ['read', 'send'],
  'Restore to before this turn': ['read', 'folder'],
  'Review changes': ['read', 'send', 'folder'],
  'Review session': ['read', 'send'],
};

for (const name of ['read', 'send', 'fork', 'complete', 'folder']) {
  test(`without ${name}, the page follows the turn, offers only what works, and Settings says why`, async () => {
    const rig = chatRig({ [name]: undefined });
    const { page, button, message, refusals, look } = await open(rig);
    await button('Review kit').waitFor();
    const ended = rig.say('Plan it', [
      calling(askPlan('# Plan\n\nOne step.')),
      calling(write('a.txt', 'x')),
      'Written.',
    ]);
    await button(/^Accept plan/).click();
    await ended;
    await message('Written.').waitFor();
    const works = ([, needs]) => !needs.includes(name);
    for (const [control] of Object.entries(CONTROLS).filter(works)) await button(control).waitFor();
    await look(`without-${name}`);
    await button('Review kit').click();
    await page.getByRole('dialog').getByText(`gave no ${name} function`).first().waitFor();
    assert.is(await page.getByRole('switch', { name: 'Also in plan mode' }).count(), 0);
    await page.keyboard.press('Escape');
    for (const entry of Object.entries(CONTROLS))
      assert.is(await button(entry[0]).count(), Number(works(entry)), entry[0]);
    assert.equal([refusals, await page.getByRole('alert').allInnerTexts()].flat().filter(Boolean), []);
  });
}

test('a session that the application has yet to store shows no error, and comes alive with its first turn', async () => {
  const rig = chatRig({ sessions: new Map() });
  const { page, button, look } = await open(rig);
  await page.getByRole('switch').click();
  await page.getByRole('switch', { checked: true }).waitFor();
  await look('new');
  assert.equal((await page.getByRole('alert').allInnerTexts()).filter(Boolean), []);
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  for (const control of Object.keys(CONTROLS)) await button(control).waitFor();
});

test('a read that fails is said in the dock, until it works again', async () => {
  let isDown = false;
  const sessions = new Map([[SESSION, []]]);
  const rig = chatRig({ sessions, read: (id) => (isDown ? Promise.reject(new Error('down')) : sessions.get(id)) });
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  isDown = true;
  const { page, button, look } = await open(rig);
  const notice = page.getByRole('alert').filter({ hasText: 'Could not read this conversation' });
  await eventually(async () => assert.match(await notice.innerText(), 'function read'));
  await look('unread');
  // An update notice may make the dock read again, and take the button away, before the press arrives.
  const tryAgain = await button('Try again', notice).elementHandle();
  isDown = false;
  await tryAgain.evaluate((element) => element.click());
  await button('Retry').waitFor();
  await eventually(async () => assert.equal((await page.getByRole('alert').allInnerTexts()).filter(Boolean), []));
});

test('two conversations keep their own questions and drafts through a reload, and their own composers', async () => {
  const rig = chatRig();
  const first = rig.say('One', [calling(ask('For one?'))]);
  await rig.asked();
  const second = rig.say('Two', [calling(ask('For two?'))], OTHER);
  await rig.asked(OTHER);
  const { page, button, look } = await open(rig, pane(SESSION) + pane(OTHER, ''));
  const [one, two] = [SESSION, OTHER].map((id) => page.getByRole('region', { name: id }));
  const answerIn = (region) => region.locator('agent-question').getByRole('textbox');
  await answerIn(one).fill('Mine');
  await answerIn(two).fill('Yours');
  await page.reload();
  await eventually(async () => assert.is(await answerIn(one).inputValue(), 'Mine'));
  await look('two');
  await button('Send answer', two).click();
  await second;
  assert.match(rig.sessions.get(OTHER)[2].content, 'Yours');

  await one.evaluate((section, id) => section.show(id), OTHER);
  await answerIn(one).waitFor({ state: 'detached' });
  await one.evaluate((section, id) => section.show(id), SESSION);
  await button('Send answer', one).click();
  await first;
  assert.match(rig.sessions.get(SESSION)[2].content, 'Mine');

  await two.locator('ysk-note').evaluate((note) => {
    const options = { bubbles: true, composed: true, detail: { text: 'About two' } };
    note.dispatchEvent(Object.assign(new CustomEvent('note-chat', options), { waitUntil() {} }));
  });
  assert.is(await one.getByRole('textbox', { name: 'Message' }).inputValue(), '');
});

test("after the application deletes messages, each button is its own message's, and a guessed turn has none", async () => {
  const rig = chatRig();
  await rig.say('Start', ['Started.']);
  await rig.say('Write', [calling(write('a.txt', 'x')), 'Written.']);
  for (let count = 0; count < 2; count++) await rig.say('Next', ['Same.']);
  const { page, button, message, look } = await open(rig);
  await button('Restore to before this turn', message('Written.')).waitFor();
  rig.sessions.get(SESSION).splice(-2);
  rig.sessions.get(SESSION).splice(0, 2);
  await page.locator('[data-session]').evaluate((section) => section.draw());
  await message('Same.').getByText('not certain which turn').waitFor();
  await button('Review changes', message('Written.')).waitFor();
  assert.is(
    await message(/Same\.|Next/)
      .getByRole('button', { name: /Retry|Edit|Restore/ })
      .count(),
    0,
  );
  await assertAccessible(page);
  await look('guessed');
});

test('evidence from a tool that the page does not draw leads to the message before it', async () => {
  const rig = chatRig();
  rig.tools.read_file = () => 'The refund test is skipped.';
  const looking = { ...calling(['read_file']), content: 'I will look.' };
  rig.sideReply = () => 'learn: A test is skipped.\nevidence: refund test is skipped\nexplain: It no longer runs.';
  await rig.say('Fix', [{ ...calling(write('a.txt', 'x')), content: 'First this.' }, looking, 'All pass.']);
  const { page, button } = await open(rig);
  await button('Learn more').click();
  await button('Show in conversation').click();
  assert.is(await page.locator('review-kit-message:focus-within').textContent(), 'I will look.');
});

test('the button, the gap and the offer of checkpoints need only a session and a turn', async () => {
  const old = [
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: 'Hello' },
  ];
  const rig = chatRig({ sessions: new Map([[SESSION, old]]) });
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  await rig.post('settings', { checkpoints: false });
  await rig.say('Write more', [calling(write('b.txt', 'x'))]);
  await rig.post('settings', { checkpoints: true });
  const { sessionId: childId } = await rig.branch(2, { restores: true });
  const underTurn = (turn) =>
    `<p id="turn-${turn}"><restore-button session-id="${SESSION}" turn="${turn}"></restore-button>
     <checkpoint-gap session-id="${SESSION}" turn="${turn}"></checkpoint-gap></p>`;
  const offer = `<section data-session="${childId}"><restore-offer></restore-offer><branch-pager turn="2"></branch-pager></section>`;
  const { page, button } = await open(rig, underTurn(2) + underTurn(3) + offer);
  await page
    .locator('#turn-3')
    .getByText(/checkpoint/i)
    .waitFor();
  await button('Restore to before this turn', page.locator('#turn-2')).waitFor();
  assert.is(await page.locator('#turn-3').getByRole('button').count(), 0);

  await button('Previous branch').click();
  await button(/files/, page.locator('restore-offer')).click();
  await button('Restore').click();
  await eventually(() => assert.is(rig.readFile('a.txt'), 'x'));
  await button(/files/, page.locator('restore-offer')).waitFor({ state: 'detached' });
  await button('Restore to before this turn').click();
  await button('Restore').click();
  await eventually(() => assert.is(rig.readFile('a.txt'), undefined));
});

test.run();
