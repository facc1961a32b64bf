import type { Passage, Passages } from '../../../../../host/observer/evidence/passages.js';
import type { Context } from '../../../cordis.js';
import type { Message } from '../messages.js';
import { textsIn } from '../model-context.js';
import { liveSession, type SessionEvent } from '../sessions.js';
import { storedSession } from '../stored-sessions.js';
import { eventsOf } from './history.js';

interface Position {
  turn: number;
  step: number;
}

function passageOf({ type, data, time }: SessionEvent, { turn, step }: Position): Passage | undefined {
  switch (type) {
    case 'user/message': {
      const { id, content } = data as Message;
      return { place: { kind: 'message', turn, messageId: id }, time, texts: () => textsIn(content) };
    }
    case 'assistant/message': {
      const { id, content } = (data as { message: Message }).message;
      // Its calls have rows, and events, of their own.
      const texts = (): Iterable<string> => textsIn(content.filter((block) => block.type === 'text'));
      return { place: { kind: 'reply', turn, step, messageId: id }, time, texts };
    }
    case 'tool/call': {
      const call = data as { callId: string; arguments: string };
      const texts = (): Iterable<string> => textsIn([{ type: 'tool-call', arguments: call.arguments }]);
      return { place: { kind: 'tool-call', turn, callId: call.callId }, time, texts };
    }
    case 'tool/result': {
      const { source, content } = (data as { message: Message }).message;
      return { place: { kind: 'tool-result', turn, callId: source.callId ?? '' }, time, texts: () => textsIn(content) };
    }
    default:
      return undefined;
  }
}

function* passagesIn(events: readonly SessionEvent[]): Passages {
  let position: Position = { turn: 0, step: 0 };
  for (const event of events) {
    const { type, data, surfaceOp = 'append' } = event;
    if (type === 'turn/start') position = { turn: (data as Position).turn, step: 0 };
    if (type === 'step/start') position = data as Position;
    // What compaction and pruning put in place of a message is for the model. The page shows the original.
    yield surfaceOp === 'append' ? passageOf(event, position) : undefined;
  }
}

/** All that DSH's chat shows of a session, loaded or stored. `LogReader` keeps no tool's words, so the log is read anew. */
export async function passagesOf(ctx: Context, sessionId: string): Promise<Passages> {
  const session = liveSession(ctx, sessionId);
  const events = session ? await eventsOf(ctx, session) : (await storedSession(ctx, sessionId))?.events;
  return passagesIn(events ?? []);
}
