import { checkpointHost } from './checkpoint-host.js';
import { suite } from './suite.js';

/** A suite whose hosts are closed after each test. */
export function checkpointSuite(name) {
  const test = suite(name);
  const rigs = [];
  test.afterEach(() => Promise.all(rigs.splice(0).map((rig) => rig.close())));
  const track = (rig) => {
    rigs.push(rig);
    return { ...rig, restart: async (changed) => track(await rig.restart(changed)) };
  };
  return { test, start: (options) => track(checkpointHost(options)) };
}

/** What a session's agent changed, as one line for each path: `a.txt: one > two (overlap)`. */
export async function changesOf(rig, { session = rig.session, from = { turn: 1 }, through } = {}) {
  const wordFor = async (state) => {
    if (state.kind !== 'file') return state.kind === 'skipped' ? `[${state.reason}]` : `[${state.kind}]`;
    const text = Buffer.from(await rig.history.read(session.id, state.hash)).toString();
    return state.isPrivate ? `private ${text}` : text;
  };
  const stepLine = async ({ before, after, doubt }) =>
    `${await wordFor(before)} > ${await wordFor(after)}${doubt ? ` (${doubt})` : ''}`;
  const { paths } = await rig.history.changesOf(session.id, from, through);
  const lines = paths.map(async ({ path, steps }) => `${path}: ${(await Promise.all(steps.map(stepLine))).join(', ')}`);
  return (await Promise.all(lines)).sort();
}

/** For each turn, the reason of its gap or else how many paths it changed. */
export async function turnsOf(rig, session = rig.session) {
  return (await rig.history.turnsOf(session.id)).map(({ gap, changed }) => gap?.reason ?? changed);
}

/** Stores whose snapshots a test can count, hold back or fail. Pass `wrapStores` to the host. */
export function controlledStores() {
  const control = {
    snapshots: 0,
    /** Runs before each snapshot. */
    before: () => {},
    /** Runs before a store is locked for a restore. */
    beforeLocking: () => {},
    /** Holds snapshots back until the function that it returns is called. */
    hold() {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      control.before = () => released;
      return release;
    },
    wrapStores: (stores) => ({ ...stores, of: async (directory) => controlled(await stores.of(directory)) }),
  };
  const controlled = (store) => {
    const snapshot = async () => {
      await control.before();
      return store.snapshot().finally(() => control.snapshots++);
    };
    const exclusively = async (work) => {
      await control.beforeLocking();
      return store.exclusively(work);
    };
    const bound = (value) => (typeof value === 'function' ? value.bind(store) : value);
    return new Proxy({}, { get: (_, name) => ({ snapshot, exclusively })[name] ?? bound(store[name]) });
  };
  return control;
}
