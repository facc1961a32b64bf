import { once } from 'node:events';
import { createServer } from 'node:http';
import { nodeListener } from '../../host/http/node-listener.ts';
import { checkpointHost } from './checkpoint-host.js';
import { Panel } from './panel.js';

export const linesOf = (...lines) => lines.map((line) => `${line}\n`).join('');

/** Drives a `change-review-panel` as a person would, wherever it is mounted. */
export class ChangePanel extends Panel {
  constructor(page) {
    super(page, 'change-review-panel');
  }

  file(path) {
    return this.root.getByRole('group', { name: path, exact: true });
  }

  get criteria() {
    return this.root.getByRole('group', { name: 'Acceptance criteria' });
  }

  criterion(words) {
    return this.criteria.getByRole('listitem').filter({ hasText: words });
  }

  tickOf(words) {
    return this.criterion(words).getByRole('checkbox');
  }

  /** The button that makes a criterion feedback, and then opens that. */
  feedbackOn(words) {
    return this.criterion(words).getByRole('button');
  }

  /** The card that holds these words. */
  card(words) {
    return this.root.locator('.thread > .card').filter({ hasText: words });
  }

  /** `line` is a number, or the end of the button's name, such as "removed line 3". */
  gutter(path, line) {
    const name = `Comment on ${typeof line === 'number' ? `line ${line}` : line}`;
    return this.file(path).getByRole('button', { name, exact: true });
  }

  /** `kind` is the button that makes it another kind of feedback. */
  async write(text, kind) {
    if (kind) await this.button(kind).click();
    if (text === undefined) return;
    await this.root.locator('.editor textarea:focus').fill(text);
    await this.button('Save comment').click();
  }

  async commentOn(path, line, text, kind) {
    await this.gutter(path, line).click();
    await this.write(text, kind);
  }

  async send() {
    await this.root.getByRole('button', { name: /^Send feedback/ }).click();
    await this.root.getByText('Your feedback was sent.').waitFor();
  }

  async choose(label) {
    await this.root.getByRole('combobox', { name: 'Turns to show' }).selectOption({ label });
    await this.ready();
  }

  /** Each sent comment's words, or else its quote, with its outcome. */
  async outcomes() {
    const read = (cards) =>
      cards.map((card) =>
        [card.querySelector('.words') ?? card.querySelector('.quote'), card.querySelector('.badge')].map((part) =>
          part.textContent.trim(),
        ),
      );
    return Object.fromEntries(await this.root.locator('.thread.earlier > .card').evaluateAll(read));
  }
}

/** Adds a panel to a page that has loaded the kit. With `baseUrl` it gets the host there. */
export async function mountChanges(page, properties, baseUrl) {
  await page.evaluate(
    ([values, address]) => {
      const provider = document.createElement('review-kit-provider');
      if (address) provider.client = new window.kit.HostClient({ baseUrl: address });
      provider.append(Object.assign(document.createElement('change-review-panel'), values));
      document.querySelector('review-kit-provider')?.remove();
      document.querySelector('main').append(provider);
    },
    [properties, baseUrl],
  );
  return new ChangePanel(page).ready();
}

/**
 * A real host with checkpoints, on loopback, which passes all else on to the `site` that has the page. Feedback waits
 * in the session's queue until `answer` plays the agent's turn. It is refused with `refusal`.
 */
export async function reviewSite(site, options) {
  const queue = [];
  const messagesOf = (runtime) => ({
    hasReceived: async (_, wanted) => review.sent.some(({ requestId }) => requestId === wanted),
    async send(sessionId, { text, requestId }) {
      if (review.refusal) throw new Error(review.refusal);
      const message = { text, requestId, messageId: crypto.randomUUID() };
      review.sent.push(message);
      queue.push(message);
      runtime.sessions.get(sessionId).append({ type: 'queued', messageId: message.messageId, requestId });
    },
  });
  const rig = checkpointHost({ ...options, ports: (runtime) => ({ messages: messagesOf(runtime) }) });
  const listener = nodeListener(async (request) => {
    const { pathname, search } = new URL(request.url);
    review.requests.push(`${pathname.replace('/api/review-kit/', '')}${search}`);
    if (pathname.startsWith('/api/')) return rig.host.fetch(request);
    const response = await fetch(`${site.origin}${pathname}`);
    const headers = { 'content-type': response.headers.get('content-type') };
    return new Response(await response.arrayBuffer(), { status: response.status, headers });
  });
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const review = {
    ...rig,
    origin: `http://127.0.0.1:${server.address().port}`,
    sent: [],
    requests: [],
    refusal: undefined,
    answer(work, reply = 'Done.') {
      const { text, messageId } = queue.shift();
      return rig.session.turn(work, { text, messageId, reply });
    },
    withdraw: () => rig.session.append({ type: 'withdrawn', messageId: queue.pop().messageId }),
    mount: (page, scope = 'session', more) => mountChanges(page, { sessionId: rig.session.id, scope, ...more }, '/'),
    async close() {
      server.close().closeAllConnections();
      await rig.close();
    },
  };
  return review;
}

/** Gives each test of a suite its own project: `const { review, open } = await start({ 'a.js': 'text' })`. */
export function useReviews(test, pages) {
  const running = [];
  test.afterEach(() => Promise.all(running.splice(0).map((review) => review.close())));
  return async function start(files = {}, options) {
    const review = await reviewSite(pages.site, { files, ...options });
    running.push(review);
    const open = async (scope, browser) => review.mount(await pages.open({ site: review, ...browser }), scope);
    return { review, session: review.session, open };
  };
}
