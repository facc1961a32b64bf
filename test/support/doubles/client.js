// A strict double of DSH 0.2's web client, on real Cordis and React 18. It runs in the browser.
// Slots follow docs/subsystems/slots.md@000f8fe, and the loader packages/client/modules/README.md@032cd27.
import { Context } from '@deepseek-ai/cordis';
import React from 'react';
import { createRoot } from 'react-dom/client';
import { EarlyQuestion, LateQuestion } from './pending-question.js';

const h = React.createElement;
const { generation, sessionId, without } = window.double;
const SLOT_KINDS = { 'conversation.composer': 'chain', 'conversation.input.dock': 'list', 'settings.section': 'list' };
const entries = new Set();
const root = createRoot(document.querySelector('main'));
let pendingInteraction;

function render() {
  const inSlot = (slot) =>
    [...entries].filter(({ name }) => name === slot).sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
  const list = (slot, props) => inSlot(slot).map(({ id, component }) => h(component, { key: id, ...props }));
  const owner = Object.freeze({ sessionId, session: {}, pendingInteraction });
  const [winner] = inSlot('conversation.composer').flatMap(({ select, component }) => {
    const matched = select(owner);
    return matched === null ? [] : [h(component, { ...owner, matched })];
  });
  const stock = pendingInteraction
    ? h('p', null, 'Stock question card')
    : h('div', null, list('conversation.input.dock', { sessionId }), 'Stock composer');
  root.render(h(React.StrictMode, null, winner ?? stock, h('aside', null, list('settings.section', { close() {} }))));
}

const isDeclared = (name) => name in SLOT_KINDS && !without.includes(name);
const slots = {
  inject: (name, fill) => (isDeclared(name) ? fill() : () => {}),
  register(options, component) {
    if (!isDeclared(options.name)) throw new Error(`slot "${options.name}" is not declared`);
    if (SLOT_KINDS[options.name] === 'list' ? !options.id : !options.select)
      throw new Error(`bad options for ${options.name}`);
    if (
      [...entries].some(
        ({ name, id, priority }) => name === options.name && id === options.id && priority === options.priority,
      )
    )
      throw new Error(`duplicate entry in ${options.name}`);
    const entry = { ...options, component };
    entries.add(entry);
    render();
    return () => (entries.delete(entry), render());
  },
};

const ctx = new Context();
const provided = ctx.plugin((owner) => void owner.provide('slots', slots));
let factory;
let fiber;
window.__ModuleLoader__ = {
  load(module) {
    if (module.id !== 'dsh-review-kit') throw new Error(`unknown module ${module.id}`);
    factory = module.factory;
  },
};

Object.assign(window.double, {
  entryCount: () => entries.size,
  unload: () => fiber.dispose(),
  async load() {
    await provided;
    const plugin = factory((name) => {
      if (name !== 'react') throw new Error(`${name} is not in every module table`);
      return React;
    });
    if (plugin.inject.some((name) => !ctx.get(name))) throw new Error('Failed to load plugins');
    fiber = await ctx.plugin(plugin);
  },
  ask(question, options = {}) {
    const end = (how) => (reply) => {
      pendingInteraction = undefined;
      render();
      return how && window.tellHost(how, question, reply);
    };
    const channel = { settle: end('settle'), answerLate: end('answerLate'), timeOut: end('timeOut'), hide: end() };
    pendingInteraction = new (generation === 'late' ? LateQuestion : EarlyQuestion)(
      sessionId,
      [question],
      channel,
      options,
    );
    render();
  },
});
