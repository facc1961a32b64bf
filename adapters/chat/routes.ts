import type { ChatMessageState, ChatSessionState, ChatTurnState } from '../../host/contract/chat/index.js';
import { routes } from '../../host/contract/chat/routes.js';
import { serve, type Route } from '../../host/http/route.js';
import { Conversation, isByPerson, type Turn } from '../../host/sessions/conversation.js';
import type { Runtime } from './runtime.js';
import type { Opened } from './session-pool.js';

function turnState({ number, hasEnded, isComplete, isGuessed, messages, replies }: Turn): ChatTurnState {
  const ending = isComplete ? 'complete' : 'incomplete';
  return {
    number,
    state: hasEnded ? ending : 'running',
    messageId: messages.find(isByPerson)?.id,
    isGuessed,
    replyId: replies.findLast(({ text }) => text.trim() !== '')?.id,
  };
}

function messageStates({ session, messages }: Opened): ChatMessageState[] {
  const states: ChatMessageState[] = [];
  let turn = 0;
  for (const mark of session.marks) {
    if (mark.type === 'turn') turn = mark.number;
    if (mark.type === 'said') states.push({ id: mark.id, turn, summary: mark.summary });
  }
  if (!session.isRunning) turn++;
  const unread = session.foresee().map(({ id, summary }) => ({ id, turn, summary }));
  return [...states, ...unread].slice(0, messages.length);
}

/** What a page needs beside the application's own messages. */
export function chatRoutes({ pool, asks }: Runtime): Route[] {
  async function stateOf(sessionId: string): Promise<ChatSessionState> {
    const opened = await pool.find(sessionId);
    // A page shows a new session before the application has stored it.
    if (!opened) return { isRunning: false, revision: '', turns: [], messages: [], asks: [] };
    const { isRunning, log, said, shiftCount } = opened.session;
    const turns = Conversation.of(log).turns.map(turnState);
    const revision = `${turns.length} ${Math.max(said.length, opened.messages.length)} ${shiftCount}`;
    return { isRunning, revision, turns, messages: messageStates(opened), asks: asks.of(sessionId) };
  }

  return serve(routes, {
    'chat/session': ({ sessionId }) => stateOf(sessionId),
    'chat/asks': ({ sessionId }) => ({ asks: asks.of(sessionId) }),
    'chat/answer'(reply) {
      asks.answer(reply);
      return {};
    },
    'chat/dismiss'(named) {
      asks.dismiss(named);
      return {};
    },
  });
}
