/**
 * Runs in the page, and makes `window.stage`: one element in a provider, and a stand-in host whose replies can wait.
 * The stand-in answers within the task that asks, so a frame later everything that follows from a reply has happened.
 */
export function installStage(replies) {
  const frame = () => new Promise(requestAnimationFrame);
  const answer = (body) => ({ json: async () => body });
  const words = { en: '«failure»', zh: '«失败»' };
  const failure = { ok: false, error: { code: 'STORAGE_FAILED', message: '«raw»', words } };

  function* nodesOf(node) {
    yield node;
    for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes]) yield* nodesOf(child);
  }

  function wordsOf(node) {
    if (node instanceof Text) return node.data.trim() || [];
    const attributes = [...(node.attributes ?? [])].filter(({ name }) => /^(?:aria-|title$)/.test(name));
    return attributes.map(({ name, value }) => `${name}=${value}`);
  }

  const stage = {
    /** Each as `route session`. */
    requests: [],
    /** Requests that start with one of these wait for `release`, or fail. */
    holding: [],
    failing: [],
    held: [],
    poll: undefined,

    async fetch(url, { body }) {
      const { pathname, searchParams } = new URL(url, document.baseURI);
      const route = pathname.split('api/review-kit/')[1];
      if (route === 'changes') return new Promise((resolve) => (stage.poll = resolve));
      const sessionId = (body ? JSON.parse(body).sessionId : searchParams.get('sessionId')) ?? '';
      const request = `${route} ${sessionId}`;
      const matches = (start) => request.startsWith(start);
      stage.requests.push(request);
      if (stage.failing.some(matches)) return answer(failure);
      const reply = stage.holding.some(matches) ? await stage.wait() : undefined;
      if (reply === 'failure') return answer(failure);
      return answer({ ok: true, ...((replies[sessionId || 'a'] ?? replies.other)[route] ?? reply) });
    },

    wait: () => new Promise((resolve) => stage.held.push(resolve)),

    async release(reply) {
      stage.holding = [];
      for (const resolve of stage.held.splice(0)) resolve(reply);
      await stage.settle();
    },

    /** The element's listener for `type` takes until `release`. */
    holdEvent(type) {
      const work = async () => {
        if ((await stage.wait()) === 'failure') throw new Error('«failure»');
      };
      stage.element.addEventListener(type, (event) => event.waitUntil(work()));
    },

    async announce(notice) {
      while (!stage.poll) await frame();
      const { poll } = stage;
      stage.poll = undefined;
      stage.requests = [];
      poll(answer({ ok: true, cursor: 'next', ...notice }));
      await stage.settle();
    },

    /** Puts a new element in the place of the last. Neither tag need be defined yet. */
    mount(tag, properties, { holding = [], failing = [] } = {}) {
      stage.provider?.remove();
      Object.assign(stage, { requests: [], holding, failing, held: [], poll: undefined });
      stage.provider = document.createElement('review-kit-provider');
      stage.element = Object.assign(document.createElement(tag), properties);
      stage.provider.append(stage.element);
      document.querySelector('main').append(stage.provider);
    },

    /** Each client has an address of its own, so that it hears no notice of an earlier one. */
    connect(HostClient) {
      stage.provider.client = new HostClient({ baseUrl: crypto.randomUUID(), fetch: stage.fetch });
    },

    async settle() {
      await frame();
      await frame();
    },

    async set(properties) {
      Object.assign(stage.element, properties);
      await stage.settle();
    },

    async press(name) {
      const isNamed = (node) => node.localName === 'button' && (node.ariaLabel ?? node.textContent.trim()) === name;
      [...nodesOf(stage.element)].find(isNamed).click();
      await stage.settle();
    },

    /** The element's words and the state of its controls. */
    describe: () => [...nodesOf(stage.element)].flatMap(wordsOf).join(' | '),

    /** The same, less what is folded away. */
    describeUnfolded() {
      const isFolded = (node) => node.parentElement?.closest('details:not([open]) > :not(summary)');
      const unfolded = [...nodesOf(stage.element)].filter((node) => !isFolded(node));
      return unfolded.flatMap(wordsOf).join(' | ');
    },
  };
  window.stage = stage;
}

/** Runs in the page. Collects in `window.renderEffects` each timer, request or update that a `render()` starts. */
export function watchRenders(tags) {
  let rendering;
  window.renderEffects = [];
  const spyOn = (owner, name) => {
    const original = owner[name];
    owner[name] = function (...parameters) {
      if (rendering) window.renderEffects.push(`${rendering}: ${name}`);
      return original.apply(this, parameters);
    };
  };
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'queueMicrotask']) spyOn(window, name);
  spyOn(window.stage, 'fetch');
  for (const tag of tags) {
    const { prototype } = customElements.get(tag);
    const { render } = prototype;
    spyOn(prototype, 'requestUpdate');
    prototype.render = function () {
      rendering = tag;
      try {
        return render.call(this);
      } finally {
        rendering = undefined;
      }
    };
  }
}
