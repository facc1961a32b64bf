import { launchBrowser } from '../../support/browser.js';
import { startSite } from '../../support/page.js';

const MARK = 'bench';

/** Runs in the page. */
function installHelpers(token) {
  window.bench = {
    /** Resolves in the first task after the next frame, with what `look` saw as that frame began. */
    afterFrame: (look) =>
      new Promise((resolve) => {
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          const seen = look?.();
          port1.onmessage = () => resolve(seen);
          port2.postMessage(null);
        });
      }),
    async untilFrame(isDone) {
      for (const deadline = performance.now() + 60_000; !(await window.bench.afterFrame(isDone));)
        if (performance.now() > deadline) throw new Error('The plan never filled the screen');
    },
    mountPanel(properties) {
      const provider = document.createElement('review-kit-provider');
      provider.client = new window.kit.HostClient({ token });
      const panel = provider.appendChild(Object.assign(document.createElement('plan-review-panel'), properties));
      document.querySelector('main').append(provider);
      return panel;
    },
  };
}

/** A browser and the standalone host, started on first use and shared by all topics. */
export class Rig {
  #browser;
  #site;
  #sessions = 0;

  get browserVersion() {
    return this.#browser?.version();
  }

  /**
   * Calls `use` with a page in a new profile, so no cache or compiled code is shared, and an unused session id.
   * `init` runs before the page's own scripts.
   */
  async withPage(use, origin, init) {
    this.#browser ??= await launchBrowser();
    this.#site ??= await startSite();
    const context = await this.#browser.newContext({ viewport: { width: 1280, height: 860 }, locale: 'en-US' });
    const errors = [];
    context.setDefaultTimeout(120_000);
    context.on('weberror', (failure) => errors.push(failure.error()));
    try {
      const page = await context.newPage();
      if (init) await page.addInitScript(init);
      await page.goto(origin ?? this.#site.origin);
      // tsx names inner functions through this helper, which must exist where they are evaluated.
      await page.evaluate('globalThis.__name = (value) => value');
      await page.evaluate(installHelpers, this.#site.token);
      const result = await use(page, `bench-${++this.#sessions}`);
      if (errors.length > 0) throw errors[0];
      return result;
    } finally {
      await context.close();
    }
  }

  /** Leaves comments in the host's backup, from which a panel restores them. */
  saveDraft(page, sessionId, comments) {
    const entries = comments.map((value) => ({ plan: '', id: value.id, at: Date.now(), value }));
    return page.evaluate(
      ([token, body]) => new window.kit.HostClient({ token }).post('drafts/save', body),
      [this.#site.token, { sessionId, entries }],
    );
  }

  /** How many milliseconds each main-thread task took during `work`. The Long Tasks API sees none under 50. */
  async tasksDuring(page, work) {
    const mark = () => page.evaluate((name) => void performance.mark(name), MARK);
    await this.#browser.startTracing(page, {
      categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
    });
    let trace;
    try {
      await mark();
      await work();
      await mark();
    } finally {
      trace = await this.#browser.stopTracing();
    }
    const { traceEvents } = JSON.parse(trace);
    const [from, to] = traceEvents.filter(({ name }) => name === MARK).sort((a, b) => a.ts - b.ts);
    if (!to) throw new Error('The trace was cut short');
    const tasks = traceEvents.filter(
      ({ name, pid, tid, ts, dur }) =>
        name === 'RunTask' && pid === from.pid && tid === from.tid && ts > from.ts && ts + dur < to.ts,
    );
    if (tasks.length === 0) throw new Error('The trace holds no task');
    return tasks.map(({ dur }) => dur / 1000);
  }

  async longestTask(page, work) {
    return (await this.tasksDuring(page, work)).reduce((longest, task) => Math.max(longest, task));
  }

  async close() {
    await this.#browser?.close();
    await this.#site?.close();
  }
}

/** Hands the page a plan as `window.plan` and lets it come to rest, so that neither is timed. */
export async function stage(page, plan) {
  await page.evaluate(async (text) => {
    window.plan = text;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await window.bench.afterFrame();
  }, plan);
}
