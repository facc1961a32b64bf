import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import { openSession } from './dsh-page.js';
import { packKit, prepareDsh } from './install-dsh.js';
import { root, scratch, sharedFolder } from './paths.js';
import { run } from './programs.js';
import { call } from './scripted-model.js';
import { eventually } from './suite.js';

/** Real DSH in a scratch home, with the packed kit added as a person would add it. */
export class Dsh {
  #command = prepareDsh();
  #child;
  #env;
  base = scratch();
  home = join(this.base, 'home');
  workspace = join(this.base, 'workspace');
  dataDir = join(this.home, 'dsh-review-kit');

  /** Without `modelUrl`, DSH uses the real model and key from the environment. */
  constructor(modelUrl, settings = '') {
    for (const folder of [this.home, this.workspace]) mkdirSync(folder);
    writeFileSync(
      join(this.home, 'settings.yaml'),
      `ui-onboarding:\n  welcomeNoticeVersion: "2026-08-13.1"\n${settings}`,
    );
    this.#env = {
      ...process.env,
      PATH: [dirname(this.#command.node), join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      ...(modelUrl && {
        DEEPSEEK_BASE_URL: modelUrl,
        DEEPSEEK_SEARCH_BASE_URL: modelUrl,
        DEEPSEEK_API_KEY: 'scripted',
      }),
    };
  }

  /** The real home stays, for its npm settings and pnpm's store. */
  plugin(args, profile = 'web') {
    run(this.#command.node, [this.#command.script, 'plugin', '--profile', profile, ...args], {
      env: this.#env,
      cwd: this.base,
    });
    return this;
  }

  addPlugin(target = packKit(), profile = 'web') {
    return this.plugin(['add', '--prefer-offline', target], profile);
  }

  /** Has the effect of `addPlugin()` on a new home, by copying a profile in which it ran. */
  withKit() {
    const copyOptions = { recursive: true, verbatimSymlinks: true };
    const prepared = sharedFolder('profiles-with-kit', (folder) =>
      cpSync(join(new Dsh().addPlugin().home, 'profiles'), folder, copyOptions),
    );
    cpSync(prepared, join(this.home, 'profiles'), copyOptions);
    return this;
  }

  spawn(args, cwd = this.base) {
    // A scratch HOME keeps the person's own skills and instructions out of the session.
    return spawn(this.#command.node, [this.#command.script, ...args], {
      env: { ...this.#env, HOME: this.base },
      cwd,
    });
  }

  async start() {
    const child = (this.#child = this.spawn(['web', '--no-open', '--port', '0']));
    const kill = () => child.kill('SIGKILL');
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    this.output = '';
    this.url = await new Promise((resolve, reject) => {
      const read = (data) => {
        const url = /dsh web: (http\S+)\s/.exec((this.output += data))?.[1];
        if (url) resolve(url);
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('exit', (code) => reject(new Error(`DSH exited with ${code}:\n${this.output}`)));
    });
    this.workspaceId = (await this.api('workspace.create', { path: this.workspace })).workspace.workspaceId;
    return this;
  }

  async stop(signal = 'SIGTERM') {
    if (this.#child?.kill(signal)) await once(this.#child, 'exit');
  }

  /** DSH lists a session that is not loaded by a title that it saves late, and not at all if it is stopped first. */
  async stopOnceSaved(signal) {
    const file = join(this.home, 'storages/session_projcache.json');
    const titles = (await this.api('session.list', {})).items.flatMap(
      ({ projections }) => projections?.values.title ?? [],
    );
    assert.ok(titles.length > 0);
    await eventually(() => titles.forEach((title) => assert.match(readFileSync(file, 'utf8'), JSON.stringify(title))));
    await this.stop(signal);
  }

  async api(method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload });
    const { result } = await (
      await fetch(`${this.url}/api/${method}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      })
    ).json();
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
    return result.value;
  }

  /** Writes a file in the workspace and returns its path. */
  write(name, content) {
    const path = join(this.workspace, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Calls a route of the kit. With a body, it is a POST. */
  async kit(route, body) {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await fetch(new URL(route, `${this.url}/api/review-kit/`), init)).json();
  }

  async createSession(title) {
    const { sessionId } = await this.api('session.create', { workspaceId: this.workspaceId });
    await this.api('session.rename', { sessionId, title });
    return sessionId;
  }

  prompt(sessionId, text) {
    return this.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] });
  }

  /** Steps that each read another file. DSH steps in when an agent repeats a call. */
  readingSteps(count, contentOf = (step) => `batch ${step}: skipped ${step} rows with no currency`) {
    return Array.from({ length: count }, (_, index) =>
      call('read', { file_path: this.write(`batch-${index + 1}.log`, contentOf(index + 1)) }),
    );
  }

  /** A page that shows the session with this title. */
  async show(context, title) {
    const page = await context.newPage();
    await page.goto(this.url);
    await openSession(page, title);
    await page.locator('[data-composer-card] textarea').waitFor();
    return page;
  }
}
