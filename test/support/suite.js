import { suite as uvuSuite } from 'uvu';

const DEFAULT_TIMEOUT_MS = 60_000;
/** Firefox and WebKit are driven several times more slowly. */
const SLOWNESS = ['firefox', 'webkit'].includes(process.env.TEST_BROWSER) ? 3 : 1;
const EXIT_GRACE_MS = 2000;
const counts = { declared: 0, passed: 0, filteredOut: 0, skipped: [] };
let runningSuites = 0;

// The runner reads this line. It is written on exit, so it is there however the file ends.
process.on('exit', () => process.env.REPORT_COUNTS && console.log(`\n#counts ${JSON.stringify(counts)}`));

function isFilteredOut(title) {
  return !title.includes(process.env.GREP ?? '');
}

function withTimeout(run, timeout) {
  const milliseconds = timeout * SLOWNESS;
  return async (context) => {
    let timer;
    const expired = new Promise(
      (_, reject) => (timer = setTimeout(reject, milliseconds, new Error(`Timed out after ${milliseconds} ms`))),
    );
    await Promise.race([(async () => run(context))(), expired]).finally(() => clearTimeout(timer));
  };
}

function finishSuite() {
  // uvu is about to overwrite the exit code, and with it the record of an error in a page.
  if (process.exitCode) process.once('exit', () => (process.exitCode = 1));
  // A test that failed or timed out may have left something open.
  if (--runningSuites === 0 && counts.passed < counts.declared)
    setTimeout(() => process.exit(1), EXIT_GRACE_MS).unref();
}

/** uvu swallows the error of a `before` hook. */
function reporting(hook) {
  return (context) =>
    hook(context).catch((error) => {
      console.error(error);
      throw error;
    });
}

/**
 * A uvu suite whose tests and hooks time out and are counted. `GREP` narrows a run to matching names.
 * An `afterEach` hook is told whether the test `hasPassed`.
 */
export function suite(name, { timeout = DEFAULT_TIMEOUT_MS } = {}) {
  const inner = uvuSuite(name);
  const test = (title, run) => {
    if (isFilteredOut(title)) return void counts.filteredOut++;
    counts.declared++;
    inner(title, async (context) => {
      context.hasPassed = false;
      try {
        await withTimeout(run, timeout)(context);
      } catch (error) {
        // uvu cannot print the details of errors that are not its own.
        throw error.code === 'ERR_ASSERTION' && error.details !== undefined
          ? error
          : Object.assign(new Error(error.message), { stack: error.stack });
      }
      context.hasPassed = true;
      counts.passed++;
    });
  };
  return Object.assign(test, {
    /** Leaves a test out. The runner counts it, and shows the reason. */
    skip(title, reason) {
      if (isFilteredOut(title)) counts.filteredOut++;
      else counts.skipped.push(`${title}: ${reason}`);
    },
    before: (hook) => inner.before(reporting(withTimeout(hook, timeout * 4))),
    after: (hook) => inner.after(withTimeout(hook, timeout)),
    afterEach: (hook) => inner.after.each(withTimeout(hook, timeout)),
    run() {
      runningSuites++;
      inner.after(finishSuite);
      inner.run();
    },
  });
}

/** Polls until `check` stops throwing, and returns its result. */
export async function eventually(check, timeout = 20_000) {
  for (const deadline = Date.now() + timeout; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
