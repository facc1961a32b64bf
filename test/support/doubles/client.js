// A strict double of DSH 0.2's web client, on real Cordis and React. It runs in the browser. The loader follows
// packages/client/modules/README.md@032cd27, and `sessions` packages/api/session-controller/src/client/contract/sessions.ts@01f8ec7.
// The composer follows packages/client/ui-conversation/src/client/skeleton/: ConversationContent.tsx@2f4de9a, InputBar.tsx@16ece34.
// `layout` follows packages/client/ui-layout/src/client/service.ts@da0bb41.
import { Context } from '@deepseek-ai/cordis';
import React from 'react';
import ReactDOM from 'react-dom';
import { createRoot } from 'react-dom/client';
import { nodesOf, registerStockRows, renderChat } from './chat.js';
import { renderWork } from './chat-work.js';
import { registerChangedFiles } from './deliverables.js';
import { EarlyQuestion, LateQuestion } from './pending-question.js';
import { QuestionCard } from './question-card.js';
import { createSlots } from './slots.js';
import { registerStockToolRows, renderToolCall } from './tool-rows.js';

const h = React.createElement;
const { generation, without } = window.double;
const LISTS = [
  'input.dock',
  'input.left',
  'input.overlay',
  'session.header.actions',
  'session.header.utilities',
  'chat.turnTail',
  'chat.assistant-actions',
];
const kinds = {
  ...Object.fromEntries(LISTS.map((name) => [`conversation.${name}`, 'list'])),
  'conversation.composer': 'chain',
  'conversation.chat.node': 'keyed',
  ...(generation === 'late' && { 'conversation.chat.user.before': 'chain' }),
  'tool.call.toolview': 'keyed',
  'shell.overlay': 'list',
  'settings.section': 'list',
  'sidebar.panellist': 'list',
  main: 'keyed',
};
for (const name of without) delete kinds[name];

const root = createRoot(document.querySelector('main'));
const slots = createSlots(kinds, generation, render);
const listeners = new Set();
const drafts = {};
/** What the host last said of each session. It arrives a little late, as over DSH's own connection. */
let known = {};
let { sessionId } = window.double;
let besideId;
/** Once it is set, the steps of turns show, and the events before this one are not loaded. */
let loadedFrom;
let page = 'conversation';
let pendingInteraction;
/** By session. */
const questionCards = {};
let toolCalls = [];
let { showsSettings } = window.double;

/** A side conversation shows beside its source. Only the main one is asked for plan reviews here. */
function renderConversation(sessionId, isMain) {
  const { events: log = [], running = false } = known[sessionId] ?? {};
  const events = log.slice(loadedFrom);
  const nodes = nodesOf(events);
  const draft = drafts[sessionId] ?? '';
  const setDraft = (text) => ((drafts[sessionId] = text), render());
  const standard = {
    sessionId,
    useSession: (select) => select({ running }),
    useChat: (select) => select({ nodes }),
    useInput: (select) => select({ draft, attachmentIds: window.double.attachmentIds ?? [] }),
    inputActions: {
      setDraft,
      captureInsertion: () => ({ start: 0, end: draft.length }),
      insertText: (text, { start, end }) => (setDraft(draft.slice(0, start) + text + draft.slice(end)), true),
    },
  };
  const slot = (name, owner, key) => slots.render(`conversation.${name}`, standard, owner, key);
  const field = h('textarea', {
    'aria-label': 'Composer',
    value: draft,
    onChange: ({ target }) => setDraft(target.value),
  });
  const takeover =
    slot('composer', { sessionId, session: {}, pendingInteraction: isMain ? pendingInteraction : undefined }) ??
    questionCards[sessionId] ??
    (isMain && pendingInteraction && h('p', null, 'Stock question card'));
  // It stays mounted behind whatever takes its place.
  const composer = h(
    'div',
    { hidden: Boolean(takeover) },
    slot('input.dock'),
    h('div', { 'data-composer-card': true }, slot('input.overlay'), field, slot('input.left'), 'Stock composer'),
  );
  return h(
    'section',
    { key: sessionId, 'data-session': sessionId, 'data-conversation-session': sessionId, style: { minHeight: 700 } },
    h('header', null, slot('session.header.actions'), slot('session.header.utilities')),
    renderChat(nodes, (node) => slot('chat.node', { node }, node.kind)),
    loadedFrom !== undefined && renderWork(events),
    toolCalls.map((block) =>
      renderToolCall(block, (owner) => slots.render('tool.call.toolview', standard, owner, block.name)),
    ),
    h('div', { 'data-composer-seat': '' }, composer, takeover),
  );
}

function render() {
  const conversation = [renderConversation(sessionId, true), besideId && renderConversation(besideId, false)];
  const rows = slots.service
    .entries('sidebar.panellist')
    .map(({ options: { id, label }, component }) =>
      h(
        'button',
        { key: id, onClick: () => ((page = id), render()) },
        h(component, { size: 16, active: page === id }),
        label(),
      ),
    );
  const main = page === 'conversation' ? conversation : slots.render('main', {}, {}, page);
  root.render(
    h(
      React.StrictMode,
      null,
      h('nav', null, rows),
      main,
      slots.render('shell.overlay', {}),
      h('aside', null, showsSettings && slots.render('settings.section', {}, { close() {} })),
    ),
  );
}

async function refresh() {
  const sessions = await window.askHost();
  if (JSON.stringify(sessions) === JSON.stringify(known)) return;
  known = sessions;
  render();
  listeners.forEach((listener) => listener());
}
setInterval(refresh, 100);

function assertListed(id) {
  if (!(id in known)) throw new Error(`unknown session ${id}`);
}

const services = {
  slots: slots.service,
  sessions: {
    refresh,
    list: {
      getSnapshot: () => ({ ids: Object.keys(known), byId: known }),
      subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    },
    binding: (id) => ({
      session: {
        getSnapshot: () => ({ openState: 'open', hasMore: loadedFrom > 0 }),
        async loadOlder() {
          loadedFrom = Math.max(
            0,
            known[id].events.findLastIndex(({ type, seq }) => type === 'turn/start' && seq < loadedFrom),
          );
          render();
        },
      },
    }),
    async using(id, { source }, use) {
      assertListed(id);
      if (!source) throw new Error('a reference needs a source');
      window.double.holding.push(`hold ${id}`);
      await use({ ready: refresh() });
      window.double.holding.push(`release ${id}`);
    },
  },
  workspaces: {
    list: { getSnapshot: () => ({ archivedSessionIds: window.double.archived }), subscribe: () => () => {} },
  },
  layout: {
    selectPanel(id) {
      if (id !== null && !slots.service.entries('main').some(({ options }) => options.key === id))
        throw new Error(`no main panel ${id}`);
      page = id ?? 'conversation';
      render();
    },
  },
  uiWorkspace: {
    openSession(id) {
      assertListed(id);
      window.double.holding.push(`open ${id}`);
      // An archived session is cleared at once: packages/client/ui-workspace/src/client/navigation.ts@eb0a43c.
      if (window.double.archived.includes(id)) throw new Error('the view is left blank');
      [sessionId, page] = [id, 'conversation'];
      render();
    },
  },
};

const ctx = new Context();
const provided = ctx.plugin((owner) =>
  Object.entries(services).forEach(
    ([name, service]) => without.includes(`client:${name}`) || owner.provide(name, service),
  ),
);
if ('conversation.chat.node' in kinds) registerStockRows(slots.service, generation);
if ('tool.call.toolview' in kinds) registerStockToolRows(slots.service);
const stockEntries = slots.count();
let factory;
let fiber;
window.__ModuleLoader__ = {
  load(module) {
    if (module.id !== 'dsh-review-kit') throw new Error(`unknown module ${module.id}`);
    factory = module.factory;
  },
};

Object.assign(window.double, {
  holding: [],
  archived: [],
  entryCount: () => slots.count() - stockEntries,
  openSettings() {
    showsSettings = true;
    render();
  },
  /** As a session that has just been opened. */
  showLastTurnWithSteps() {
    loadedFrom = known[sessionId].events.findLastIndex(({ type }) => type === 'turn/start');
    render();
  },
  showBeside(id) {
    besideId = id;
    render();
  },
  showChangedFiles: (turns) => void registerChangedFiles(slots.service, turns),
  showToolCalls(blocks) {
    toolCalls = blocks;
    render();
  },
  unload: () => fiber.dispose(),
  /** Stands for another plugin that shows some text in a slot. */
  addText: (options, words, tag) =>
    void slots.service.register({ ...options, ...(kinds[options.name] === 'chain' && { select: () => true }) }, () =>
      tag ? h(tag, null, words) : words,
    ),
  async load() {
    await Promise.all([provided, refresh()]);
    const plugin = factory((name) => {
      const module = { react: React, 'react-dom': ReactDOM }[name];
      if (!module) throw new Error(`${name} is not in every module table`);
      return module;
    });
    if (plugin.inject.some((name) => !ctx.get(name))) throw new Error('Failed to load plugins');
    fiber = await ctx.plugin(plugin);
  },
  /** Shows a card that can be filled in, for questions that the host's agent has asked. */
  showCard(questions, options, id = sessionId) {
    questionCards[id] = h(QuestionCard, { pending: { key: crypto.randomUUID(), questions }, ...options });
    render();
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
