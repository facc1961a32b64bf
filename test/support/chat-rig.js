import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createChat } from '../../adapters/chat/index.ts';
import { encodeDecision } from '../../host/contract/answer.ts';
import { toDecision } from '../../host/contract/plans/decision.ts';
import { scratch } from './paths.js';
import './source-workers.js';
import { eventually } from './suite.js';

export const SESSION = 'session-one';
const SYSTEM = { role: 'system', content: 'You are a careful assistant.' };
const TOOLS = ['read_file', 'write_file', 'mystery'].map((name) => ({ type: 'function', function: { name } }));
const rigs = new Set();
let callCount = 0;

/** A reply that calls tools, each given as `[name, input]`. */
export const calling = (...calls) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([name, input = {}]) => ({
    id: `call-${++callCount}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  })),
});
export const write = (path, text) => ['write_file', { path, text }];
export const ask = (question, more) => ['ask_user_question', { questions: [{ id: 'q', question, ...more }] }];
export const askPlan = (plan) =>
  ask(plan, { header: '[plan-review]', options: [{ label: 'Accept plan' }, { label: 'Revise plan' }] });
export const wordsOf = ({ messages }) => messages.map(({ content }) => content);

export const closeChats = () => Promise.all([...rigs].map((rig) => rig.close()));

/**
 * A small application, whose messages have no ids, on a real host. `script` holds the model's next replies: a text,
 * a message, or a function of the request. An option of `createChat` that is given as undefined is left out.
 */
export function chatRig(options = {}) {
  const { sessions = new Map([[SESSION, []]]), project = scratch(), dataDir = scratch(), shape, ...given } = options;
  const [script, requests, sideRequests, sent, failures] = [[], [], [], [], []];
  const running = new Map();
  const writeFile = (path, text) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  };
  const tools = {
    read_file: ({ path }) => readFileSync(join(project, path), 'utf8'),
    write_file: ({ path, text }) => writeFile(path, text),
    mystery: ({ path }) => rmSync(join(project, path), { recursive: true }),
  };

  async function loop(sessionId, signal) {
    const messages = sessions.get(sessionId);
    const turn = await chat.startTurn(sessionId, { signal });
    try {
      for (;;) {
        const own = { model: 'small', messages: [SYSTEM, ...(shape?.(messages) ?? messages)], tools: TOOLS };
        const request = await turn.step(own);
        requests.push(request);
        const next = script.shift() ?? 'Done.';
        const made = typeof next === 'function' ? await next(request) : next;
        const reply = typeof made === 'string' ? { role: 'assistant', content: made } : made;
        messages.push(reply);
        if (!reply.tool_calls) break;
        for (const call of reply.tool_calls) messages.push(await turn.tool(call, (input, name) => tools[name](input)));
      }
    } finally {
      await turn.end();
    }
  }

  function run(sessionId) {
    const stop = new AbortController();
    const ended = loop(sessionId, stop.signal)
      .catch((error) => void failures.push(error))
      .finally(() => running.delete(sessionId));
    running.set(sessionId, { stop, ended });
    return ended;
  }

  const chat = createChat({
    dataDir,
    folder: project,
    print: { browser: false },
    effects: { read_file: 'none', write_file: ({ path }) => path },
    read: (sessionId) => sessions.get(sessionId),
    send(sessionId, message, more) {
      sent.push({ sessionId, message, ...more });
      sessions.get(sessionId).push(message);
      return run(sessionId);
    },
    fork(_sourceId, messages) {
      const childId = crypto.randomUUID();
      sessions.set(childId, messages);
      return childId;
    },
    complete(request) {
      sideRequests.push(request);
      return rig.sideReply(request);
    },
    ...given,
  });

  async function request(path, init) {
    const headers = { authorization: `Bearer ${chat.token}`, 'content-type': 'application/json' };
    const response = await chat.fetch(new Request(`http://127.0.0.1/api/review-kit/${path}`, { ...init, headers }));
    return { ...(await response.json()), status: response.status };
  }

  const rig = {
    ...{ chat, sessions, project, dataDir, tools, script, requests, sideRequests, sent, failures, run, writeFile },
    sideReply: () => 'learn: none',
    get: (path, query) => request(`${path}?${new URLSearchParams({ sessionId: SESSION, ...query })}`),
    post: (path, body) => request(path, { method: 'POST', body: JSON.stringify(body) }),
    readFile: (path) => (existsSync(join(project, path)) ? readFileSync(join(project, path), 'utf8') : undefined),
    /** The person sends a message. Resolves when the turn has ended. */
    say(content, replies = [], sessionId = SESSION) {
      script.push(...replies);
      if (!sessions.has(sessionId)) sessions.set(sessionId, []);
      sessions.get(sessionId).push({ role: 'user', content });
      return run(sessionId);
    },
    ended: (sessionId = SESSION) => running.get(sessionId)?.ended,
    stop: (sessionId = SESSION) => running.get(sessionId).stop.abort(),
    state: (sessionId = SESSION) => rig.get('chat/session', { sessionId }),
    asked: (sessionId = SESSION) =>
      eventually(async () => {
        const [open] = (await rig.get('chat/asks', { sessionId })).asks;
        if (!open) throw new Error('No question is open.');
        return open;
      }),
    /** Answers the open plan review as the panel does. */
    async decide(verdict, note = '') {
      const { id, plan: shown } = await rig.asked();
      const plan = { sessionId: SESSION, ...(shown.path && { path: shown.path }) };
      const { markdown } = shown.path ? await rig.get('plans/file', plan) : shown;
      const { revision } = (await rig.post('plans/shown', { plan, markdown })).rounds.at(-1);
      const [label, feedback] = [verdict === 'accept' ? 'Accept plan' : 'Revise plan', { comments: [], note }];
      const { question } = shown;
      const { ticket } = await rig.post('plans/decision', { plan, revision, verdict, label, question, feedback });
      const { answer } = encodeDecision(question, verdict, toDecision(label, feedback));
      await rig.post('chat/answer', { sessionId: SESSION, id, answers: [answer] });
      await rig.post('plans/outcome', { ticket, sent: true });
      return markdown;
    },
    /** Edits or retries a turn, with its files if `restores`, and waits for the branch's turn. */
    async branch(turn, { restores, fromApproval, sessionId = SESSION, ...more } = {}) {
      const preview = await rig.post('branches/preview', { sessionId, turn });
      if (!preview.ok) return preview;
      const { messageId, text, images, approval } = preview;
      const files =
        restores && (await rig.post('checkpoints/preview', (fromApproval ? approval : preview).restore.target));
      const made = await rig.post('branches/create', {
        ...{ intent: crypto.randomUUID(), sessionId, messageId, text, images: [...images.keys()] },
        ...(files && { restore: { previewId: files.id, paths: files.items.map(({ path }) => path) } }),
        ...(fromApproval && { approval: approval.seq, text: '' }),
        ...more,
      });
      await rig.ended(made.sessionId);
      return made;
    },
    /** Sends feedback on the last reply of a turn. */
    async comment(turn, note, id = note) {
      const { replyId } = (await rig.state()).turns[turn - 1];
      const subject = { sessionId: SESSION, kind: 'reply', id: replyId };
      return {
        subject,
        ...(await rig.post('feedback/send', { subject, id, snapshot: '', feedback: { comments: [], note } })),
      };
    },
    async close() {
      rigs.delete(rig);
      await chat.close();
    },
    /** Another host on the same data and messages. */
    async restart(changed) {
      await rig.close();
      return chatRig({ ...options, sessions, project, dataDir, ...changed });
    },
  };
  rigs.add(rig);
  return rig;
}
