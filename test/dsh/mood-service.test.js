import * as assert from 'uvu/assert';
import { startHostDouble } from '../support/doubles/host.js';
import { suite } from '../support/suite.js';

const test = suite('the service aiMood');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const METHODS = ['call', 'dispose', 'getContract', 'read', 'record'];
const ignored = () => undefined;

/** A session with one record, and a check that the whole feature still works. */
async function start() {
  const host = await startHostDouble('late');
  hosts.push(host);
  const { agent, runtime, ctx, kit } = host;
  const tool = (input) =>
    runtime.tools.get('mood_requirements').execute(input, { agent, signal: new AbortController().signal });
  async function inputFor(goal) {
    const { revision, sourceVersion } = await tool({ action: 'read' });
    return { action: 'record', expectedRevision: revision, sourceVersion, requirements: { goal } };
  }

  async function assertWorks() {
    const goal = crypto.randomUUID();
    await tool(await inputFor(goal));
    const { off, settings, problems } = await kit('status');
    assert.equal([off.requirements, settings.requirements, problems], [undefined, true, []]);
    assert.is((await kit(`requirements?sessionId=${agent.id}`)).current.goal, goal);
    assert.is(ctx.get('aiMood').getContract(agent.id).goal, goal);
    assert.is((await ctx.get('aiMood').call('contract', { sessionId: agent.id })).value.goal, goal);
    await runtime.prompt(agent, 'continue');
    assert.match(agent.sent.at(-1).messages.join(), `Goal: ${goal}`);
  }

  await runtime.prompt(agent, 'Fix search');
  await tool(await inputFor('First'));
  return { ...host, service: ctx.get('aiMood'), inputFor, assertWorks };
}

test('dispose waits for a write, and ends nothing', async () => {
  const { agent, service, inputFor, assertWorks } = await start();
  const writing = service.record(agent.id, await inputFor('Under way'));
  await service.dispose();
  assert.is(service.getContract(agent.id).goal, 'Under way');
  await writing;
  await assertWorks();
});

test('no endpoint of call changes a setting', async () => {
  const { agent, service, assertWorks } = await start();
  for (const endpoint of ['mode', 'model', 'manual', 'edit', 'retry', 'dispose', 'settings', '__proto__']) {
    const { error } = await service.call(endpoint, { sessionId: agent.id, mode: 'manual', requirements: false });
    assert.is(error.code, 'MOOD_TOOL_ONLY', endpoint);
  }
  await assertWorks();
});

test('it has only its documented methods, and a caller cannot replace or remove one', async () => {
  const { service, assertWorks } = await start();
  assert.equal(Reflect.ownKeys(service).sort(), METHODS);
  for (const name of METHODS) {
    assert.equal([Reflect.set(service, name, ignored), Reflect.deleteProperty(service, name)], [false, false], name);
  }
  assert.is(Reflect.setPrototypeOf(service, null), false);
  await assertWorks();
});

test('what it returns is a copy', async () => {
  const { agent, service, inputFor, assertWorks } = await start();
  const written = await service.record(agent.id, await inputFor('Second'));
  const before = structuredClone(written.requirements);
  const copies = [
    written.requirements,
    service.getContract(agent.id),
    (await service.read(agent.id)).requirements,
    (await service.call('contract', { sessionId: agent.id })).value,
  ];
  for (const copy of copies) {
    copy.revision = -1;
    copy.questions.push('Added by a caller');
    copy.evidence[0].seq = -1;
  }
  assert.equal(service.getContract(agent.id), before);
  await assertWorks();
});

test('bad arguments fail only their own call', async () => {
  const { agent, service, inputFor, assertWorks } = await start();
  const good = await inputFor('Never stored');
  for (const bad of [undefined, null, 7, {}, [], Symbol('id'), '', '../settings/settings']) {
    assert.is(service.getContract(bad), undefined);
    const calls = [service.read(bad), service.record(bad, good), service.record(agent.id, bad)];
    assert.equal(
      (await Promise.allSettled(calls)).map(({ status }) => status),
      ['rejected', 'rejected', 'rejected'],
    );
    assert.is((await service.call(bad, bad)).ok, false);
  }
  await assertWorks();
});

test('a write that is cancelled while it waits is no problem of the storage', async () => {
  const { agent, service, inputFor, assertWorks } = await start();
  const stop = new AbortController();
  const cancelled = service.record(agent.id, await inputFor('Cancelled'), stop.signal);
  stop.abort();
  assert.is(await cancelled.catch(({ name }) => name), 'AbortError');
  const { problems } = await hosts[0].kit('status');
  assert.equal([problems, service.getContract(agent.id).goal], [[], 'First']);
  await assertWorks();
});

test('a plugin that uses it cannot replace it, or take it along when it is unloaded', async () => {
  const { ctx, assertWorks } = await start();
  const refused = [];
  const fiber = ctx.plugin({
    inject: ['aiMood'],
    apply(own) {
      for (const attempt of [() => own.set('aiMood', undefined), () => own.provide('aiMood', {})]) {
        try {
          attempt();
        } catch (error) {
          refused.push(error);
        }
      }
      own.effect(() => () => own.get('aiMood').dispose());
    },
  });
  await fiber;
  await fiber.dispose();
  assert.is(refused.length, 2);
  await assertWorks();
});

test('the switch in Settings withdraws it, and brings it back', async () => {
  const { agent, ctx, kit, service, assertWorks } = await start();
  await kit('settings', { requirements: false });
  const refusal = await service.read(agent.id).catch(({ code }) => code);
  assert.equal([ctx.get('aiMood'), service.getContract(agent.id), refusal], [undefined, undefined, 'MOOD_DISABLED']);
  await kit('settings', { requirements: true });
  await assertWorks();
});

test.run();
