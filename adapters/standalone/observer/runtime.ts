import type { FeedEvent } from '../../../host/contract/observer/index.js';
import { validate } from '../../../host/http/input.js';
import type { MainRequest, ObserverPort } from '../../../host/observer/port.js';
import type { SessionPort } from '../../../host/ports.js';
import { messagesOf, textsIn, type ChatReply, type ChatSnapshot } from '../../chat/side-call.js';
import type { Endpoint } from './endpoint.js';
import { FedSessions } from './fed-sessions.js';
import { feedEvent } from './feed.js';
import { ModelClient } from './model-client.js';

/** The observer's ports for a client that runs its own agent. */
export interface ObserverRuntime {
  /** For `createHost`. */
  ports: { observer: ObserverPort; sessions: SessionPort };
  /** Returns at once. Throws `INVALID_INPUT` for a malformed event. */
  feed: (event: FeedEvent) => void;
  /** Call after the host has closed. */
  close(): Promise<void>;
}

const PROVIDER = 'endpoint';

function subscribe<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function createObserverRuntime(endpoint: Endpoint): ObserverRuntime {
  const { model, options, leastEffortOptions, limitField = 'max_tokens' } = endpoint;
  const client = new ModelClient(endpoint);
  const sessions = new FedSessions();
  const requestListeners = new Set<(request: MainRequest<ChatSnapshot>) => void>();
  const closeListeners = new Set<(sessionId: string) => void>();

  const observer: ObserverPort<ChatSnapshot, ChatReply> = {
    onRequest: (listener) => subscribe(requestListeners, listener),
    onClosed: (listener) => subscribe(closeListeners, listener),
    models: () =>
      Promise.resolve([
        { provider: PROVIDER, providerName: client.host, model, name: model, acceptsImages: true, efforts: [] },
      ]),
    hasModel: (choice) => Promise.resolve(choice.provider === PROVIDER && choice.model === model),
    async generate(call) {
      const tools = call.snapshot?.tools;
      const body = {
        ...((call.leastEffort ? leastEffortOptions : undefined) ?? options),
        model,
        messages: messagesOf(call),
        // Some servers refuse an empty list.
        tools: tools?.length ? tools : undefined,
        [limitField]: call.maxTokens,
      };
      const canLowerEffort = !call.leastEffort && leastEffortOptions !== undefined;
      return { ...(await client.complete(body, call.signal)), canLowerEffort };
    },
  };

  function feed(event: FeedEvent): void {
    // The parsed copy is not used: it would put each message's fields in another order.
    validate(feedEvent, event);
    const { sessionId } = event;
    if (event.type === 'close') {
      sessions.forget(sessionId);
      for (const listener of closeListeners) listener(sessionId);
      return;
    }
    sessions.enter(sessionId, event.turn, event.project);
    if (event.type === 'end') {
      sessions.end(sessionId, event.changedFiles);
      return;
    }
    if (event.type !== 'request') {
      sessions[event.type === 'message' ? 'addMessage' : 'addReply'](sessionId, event.text);
      return;
    }
    // A client goes on appending to its own list.
    const messages = [...event.messages];
    const snapshot = {
      model: { provider: PROVIDER, model },
      messages,
      tools: event.tools,
      texts: () => textsIn(messages),
    };
    for (const listener of requestListeners) listener({ sessionId, turn: event.turn, step: event.step, snapshot });
  }

  return { ports: { observer, sessions: sessions.port }, feed, close: () => client.close() };
}
