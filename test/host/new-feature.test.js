// Adds a feature to a copy of the sources, as a newcomer would: its folders, and its lines in the two composition roots.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import * as assert from 'uvu/assert';
import { recordsIn } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('a new feature', { timeout: 120_000 });

const FOLDERS = {
  'host/contract/pins/feature.ts': `
    import type { FeatureDeclaration } from '../feature.js';
    import { typeOnly } from '../route.js';
    import type { routes } from './routes.js';

    export const pins = {
      id: 'pins',
      options: { pinsInNewSessions: false },
      actsUnasked: true,
      ports: ['workspaces'],
      needs: ['tools'],
      errors: { PIN_TAKEN: 423 },
      topics: ['pins'],
      routes: typeOnly<typeof routes>(),
    } as const satisfies FeatureDeclaration;`,
  'host/contract/pins/routes.ts': `
    import * as v from 'valibot';
    import { get, nothing, post, typeOnly } from '../route.js';
    import { identifier, sessionQuery } from '../schemas.js';

    export const routes = {
      pins: get(sessionQuery, typeOnly<{ text: string | undefined }>()),
      'pins/add': post(v.strictObject({ sessionId: identifier, text: v.string() }), nothing, 100),
    };`,
  'host/pins/index.ts': `
    import * as v from 'valibot';
    import { KitError } from '../contract/errors.js';
    import { routes } from '../contract/pins/routes.js';
    import type { Feature, FeatureOptions } from '../feature.js';
    import { serve } from '../http/route.js';
    import { RecordStore } from '../storage/record-store.js';

    export function createPins({ storage, changes, requireOn }: FeatureOptions): Feature {
      const schema = v.object({ text: v.string() });
      const store = new RecordStore(storage, { name: 'pins', version: 1, schema, session: 'id' });
      return {
        routes: serve(routes, {
          pins: ({ sessionId }) => ({ text: store.read(sessionId)?.text }),
          async 'pins/add'({ sessionId, text }) {
            requireOn();
            if (store.read(sessionId)) throw new KitError('PIN_TAKEN', 'The session has a pin.');
            await store.update(sessionId, () => ({ text }));
            changes.announce('pins');
            return {};
          },
        }),
        tools: [
          { name: 'read_pin', description: 'Reads the pin.', parameters: {}, run: async (_, id = '') => store.read(id) ?? {} },
        ],
        close: () => store.idle(),
      };
    }`,
};

const ROOTS = {
  'host/contract/wording/codes.ts': ['', '...COMMON_WORDS,', "$& PIN_TAKEN: { en: 'It is taken.', zh: '已被占用。' },"],
  'host/contract/wording/off.ts': ['', '  observer: {', "pins: { en: 'Pins', zh: '图钉' }, $&"],
  'host/contract/features.ts': ["import { pins } from './pins/feature.js';", /FEATURES = \{/, '$& pins,'],
  'host/create-host.ts': [
    "import { createPins } from './pins/index.js';",
    /kit\.add\(FEATURES\.observer.*;/,
    '$& kit.add(FEATURES.pins, createPins);',
  ],
};

/** What a page would write. Each marked line must be refused by the compiler. */
const CALLER = `
  import type { GetRoutes, PostRoutes } from './host/contract/api.js';
  import type { Settings } from './host/contract/status.js';

  export const sent: PostRoutes['pins/add']['input'] = { sessionId: 's', text: 't' };
  export const read: GetRoutes['pins']['output'] = { text: 't' };
  export const chosen: Partial<Settings> = { pins: false, pinsInNewSessions: true };
  // @ts-expect-error
  export const withoutText: PostRoutes['pins/add']['input'] = { sessionId: 's' };
  // @ts-expect-error
  export const wrongReply: GetRoutes['pins']['output'] = { text: 1 };
  // @ts-expect-error
  export type WrongMethod = GetRoutes['pins/add'];`;

function sourcesWithPins() {
  const copy = scratch();
  for (const part of ['package.json', 'host', 'adapters/dsh'])
    cpSync(join(root, part), join(copy, part), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  for (const [file, text] of Object.entries({ ...FOLDERS, 'caller.ts': CALLER })) {
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    writeFileSync(join(copy, file), text);
  }
  for (const [file, [importLine, place, line]] of Object.entries(ROOTS)) {
    writeFileSync(join(copy, file), `${importLine}\n${readFileSync(join(copy, file), 'utf8').replace(place, line)}`);
  }
  return copy;
}

const copy = sourcesWithPins();
const load = (file) => import(pathToFileURL(join(copy, file)).href);
const workspaces = { roots: () => [], sessionDirectory: () => undefined };

async function start({ dataDir = scratch(), ports = { workspaces } } = {}) {
  const { createHost } = await load('host/create-host.ts');
  const host = createHost({ dataDir, ports, admit: () => {} });
  async function call(path, body) {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await host.fetch(new Request(`http://127.0.0.1/api/review-kit/${path}`, init));
    return { ...(await response.json()), status: response.status };
  }
  const refusal = async (path, body) => call(path, body).then(({ status, error }) => [status, error?.code]);
  return { host, dataDir, call, refusal };
}

const PIN = { sessionId: 'session-1', text: 'Mind the cache' };

test('it has its routes, with their schemas and limits, its error and its notices', async () => {
  const { call, refusal } = await start();
  const { cursor } = await call('changes');
  assert.equal(await refusal('pins/add', { sessionId: 'session-1' }), [400, 'INVALID_INPUT']);
  assert.equal(await refusal('pins/add', { ...PIN, text: 'x'.repeat(100) }), [413, 'BODY_TOO_LARGE']);
  assert.equal(await call('pins/add', PIN), { ok: true, status: 200 });
  assert.equal(await call('pins?sessionId=session-1'), { ok: true, text: PIN.text, status: 200 });
  assert.equal(await refusal('pins/add', PIN), [423, 'PIN_TAKEN']);
  assert.equal((await call(`changes?after=${cursor}`)).topics, ['pins']);
});

test('it has a switch and an option, which are kept', async () => {
  const { host, dataDir, call, refusal } = await start();
  const chosenIn = ({ settings }) => [settings.pins, settings.pinsInNewSessions];
  assert.equal(chosenIn(host.status()), [true, false]);
  await call('settings', { pins: false, pinsInNewSessions: true });
  assert.equal(await refusal('pins/add', PIN), [409, 'FEATURE_OFF']);
  const status = (await start({ dataDir })).host.status();
  assert.equal([chosenIn(status), status.off.pins], [[false, true], { kind: 'switched-off' }]);
});

test('it is off without its port, without its seam in DSH, and when its switch is lost', async () => {
  assert.equal((await start({ ports: {} })).host.status().off.pins, { kind: 'seam-missing', seam: 'workspaces' });

  const { diagnose } = await load('adapters/dsh/host/diagnosis.ts');
  const offWith = (services) => diagnose({ get: (name) => services[name] }, []).off.pins;
  const tools = { get() {}, guard() {}, register() {} };
  assert.equal([offWith({}), offWith({ tools })], [{ kind: 'seam-missing', seam: 'tools' }, undefined]);

  const dataDir = scratch();
  mkdirSync(join(dataDir, 'settings'));
  writeFileSync(join(dataDir, 'settings/settings.json'), 'damaged');
  const { host } = await start({ dataDir });
  assert.equal(host.status().off.pins, { kind: 'undecided' });
  await host.close();
});

test('it has its tool, and a collection that goes with a deleted session', async () => {
  const listen = () => () => {};
  const sessions = { deleted: async (ids) => ids, onEntry: listen, onIdle: listen, onFork: listen };
  const { host, dataDir, call } = await start({ ports: { workspaces, sessions } });
  await call('pins/add', PIN);
  const tool = host.tools.find(({ name }) => name === 'read_pin');
  assert.equal([tool.feature, await tool.run({}, 'session-1')], ['pins', { text: PIN.text }]);
  assert.equal(recordsIn(dataDir, 'pins'), [{ text: PIN.text }]);

  const [gone] = (await call('gone-sessions')).sessions;
  assert.equal([gone.sessionId, gone.kinds], ['session-1', ['state']]);
  await call('gone-sessions/delete', { sessionIds: ['session-1'] });
  assert.equal(recordsIn(dataDir, 'pins'), []);
});

test("it compiles, and a page's calls are typed by its declaration", () => {
  const { compilerOptions } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, copy);
  const entries = ['caller.ts', 'adapters/dsh/host/index.ts'].map((file) => join(copy, file));
  const errors = ts.getPreEmitDiagnostics(ts.createProgram(entries, options));
  const described = errors.map(({ file, messageText }) => [
    file?.fileName,
    ts.flattenDiagnosticMessageText(messageText),
  ]);
  assert.equal(described, []);
});

test.run();
