// Later DSH 0.2's timed questions, from packages/interaction/user-questions/src/:
//   index.ts@02a1e01        answering a question whose time has run out
//   projection.ts@1fdd612   which questions those are
import { logOf, textOf } from './sessions.js';

const failure = (code, message) => Object.assign(new Error(message), { name: 'UserQuestionError', code });
const isReplyTo = (callId, { source }) => source.kind === 'user-question-reply' && source.callId === callId;

/** By call, the questions of each card that stays open. A fork does not have those of its source. */
export function openCards(session) {
  const asked = new Map();
  const open = new Map();
  for (const { type, data } of logOf(session).slice(session.inheritedEventCount)) {
    if (type === 'tool/call' && data.name === 'ask_user_question')
      asked.set(data.callId, JSON.parse(data.arguments).questions);
    if (type === 'user/message' && data.source.kind === 'user-question-reply') open.delete(data.source.callId);
    if (type !== 'tool/result' || !asked.has(data.message.toolCallId)) continue;
    const staysOpen = textOf(data.message).includes('"pending":true') || data.error?.code === 'TOOL_OUTCOME_UNKNOWN';
    if (staysOpen) open.set(data.message.toolCallId, asked.get(data.message.toolCallId));
  }
  return open;
}

export function userQuestions(runtime) {
  return {
    answer(agent, callId, { answers }) {
      if (runtime.agents.get(agent.id) !== agent) throw failure('CALLER_NOT_LIVE', 'not the live agent');
      const questions = openCards(agent.session).get(callId);
      if (!questions) return false;
      if ([...agent.inbox.nextStep, ...agent.inbox.nextTurn].some((message) => isReplyTo(callId, message)))
        throw failure('REPLY_QUEUED', 'a reply is already queued');
      const idsOf = (items) => JSON.stringify(items.map(({ id }) => id).sort());
      if (idsOf(answers) !== idsOf(questions)) throw failure('BAD_ANSWER', 'each question needs one answer');
      const reply = { kind: 'answer_to_pending_question', tool: 'ask_user_question', callId, questions, answers };
      agent.steer({
        id: crypto.randomUUID(),
        role: 'user',
        content: [{ type: 'text', text: JSON.stringify(reply) }],
        source: { kind: 'user-question-reply', callId, outcome: 'answered' },
      });
      return true;
    },
  };
}
