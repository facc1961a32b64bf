import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Panel } from './panel.js';
import { root, scratch } from './paths.js';
import { eventually } from './suite.js';

const BUILT = [process.execPath, join(root, 'dist/cli.js')];
const running = new Set();

/** Ends the runs that a test left open. */
export function stopCommands() {
  for (const child of running) child.kill('SIGKILL');
}
process.once('exit', stopCommands);

/** One run of `dsh-review-kit`. Its data goes to a scratch folder, unless `env` says otherwise. */
export class Command {
  stdout = '';
  stderr = '';

  constructor(args, { cwd = scratch(), env = {}, program: [program, ...leading] = BUILT } = {}) {
    this.child = spawn(program, [...leading, ...args], {
      cwd,
      env: { ...process.env, LANGUAGE: 'en', PORT: '', REVIEW_KIT_DATA: join(cwd, 'data'), ...env },
    });
    running.add(this.child);
    for (const name of ['stdout', 'stderr'])
      this.child[name].setEncoding('utf8').on('data', (text) => (this[name] += text));
    /** Resolves to the exit code. */
    this.exited = once(this.child, 'close').then(([code]) => {
      running.delete(this.child);
      return code;
    });
  }

  /** Waits for a message, and returns its match. */
  says(pattern, stream = 'stderr') {
    return eventually(() => {
      const match = pattern.exec(this[stream]);
      if (!match) throw new Error(`Expected ${pattern} in:\n${this.stdout}${this.stderr}`);
      return match;
    }, 30_000);
  }

  async url(stream) {
    return new URL((await this.says(/(http:\S+)\n/, stream))[1]);
  }

  /** Opens the printed address in a new tab, and returns its panel. */
  async open(context, stream) {
    const page = await context.newPage();
    await page.goto((await this.url(stream)).href);
    return new Panel(page).ready();
  }

  /** `[exit code, the decision printed]`. Standard output must be one line of JSON, or empty. */
  async result() {
    const code = await this.exited;
    if (!/^(?:.+\n)?$/.test(this.stdout)) throw new Error(`Standard output is not one line:\n${this.stdout}`);
    return [code, this.stdout === '' ? undefined : JSON.parse(this.stdout)];
  }
}
