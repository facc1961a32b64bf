import * as v from 'valibot';
import { KitError } from '../../host/contract/errors.js';
import type { FeedEvent } from '../../host/contract/observer/index.js';
import { feedRoutes } from '../../host/contract/observer/routes.js';
import { identifier } from '../../host/contract/schemas.js';
import { validate } from '../../host/http/input.js';
import { serve, type Route } from '../../host/http/route.js';
import type { Generation, MainRequest, ModelCall, ObserverPort, Snapshot } from '../../host/observer/port.js';
import type { SessionPort } from '../../host/ports.js';
import type { Completion } from './observer/completion.js';
import type { Endpoint } from './observer/endpoint.js';
import { FedSessions } from './fed-sessions.js';
import { ModelClient } from './observer/model-client.js';

/** The observer's ports for a client that runs its own agent. */
export interface ObserverRuntime {
  /** For `createHost`. */
  ports: { observer: ObserverPort; sessions: SessionPort };
  /** Returns at once. Throws `INVALID_INPUT` for a malformed event. */
  feed: (event: FeedEvent) => void;
  /** Call after the host has closed. */
  close(): Promise<void>;
}

interface ChatSnapshot extends Snapshot {
  messages: object[];
  tools: object[] | undefined;
}

type ChatReply = Completion & Generation;

const PROVIDER = 'endpoint';

const counted = v.pipe(v.number(), v.safeInteger('must be a whole number'), v.minValue(1, 'is counted from 1'));
const inSession = {
  sessionId: identifier,
  project: v.optional(v.pipe(v.string(), v.maxLength(4096, 'is over 4096 characters'))),
};
const feedEvent = v.variant('type', [
  v.strictObject({ type: v.picklist(['message', 'reply']), ...inSession, turn: counted, text: v.string() }),
  v.strictObject({
    type: v.literal('request'),
    ...inSession,
    turn: counted,
    step: counted,
    messages: v.pipe(v.array(v.looseObject({ role: v.string() })), v.nonEmpty('must not be empty')),
    tools: v.optional(v.array(v.looseObject({}))),
  }),
  v.strictObject({ type: v.literal('close'), ...inSession }),
]);

/** The fields of a chat message that lead to its words. */
const WORDED = ['content', 'text', 'tool_calls', 'function', 'arguments'];

function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else if (
    typeof value === 'object' &&
    value &&
    !['system', 'developer'].includes(Reflect.get(value, 'role') as string)
  )
    for (const field of WORDED) yield* textsIn(Reflect.get(value, field));
}

function messagesOf({ snapshot, prompt, refused }: ModelCall<ChatSnapshot, ChatReply>): object[] {
  const messages = [...(snapshot?.messages ?? []), { role: 'user', content: prompt }];
  if (!refused) return messages;
  const { text, reasoning, toolCalls } = refused.reply;
  return [
    ...messages,
    { role: 'assistant', content: text, tool_calls: toolCalls, ...(reasoning ? { reasoning_content: reasoning } : {}) },
    ...toolCalls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: refused.result })),
  ];
}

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

/** `POST observer/feed`, for a client in another process or in the page. */
export function feedRoute(runtime: ObserverRuntime | undefined): Route {
  const [route] = serve(feedRoutes, {
    'observer/feed'(event) {
      if (!runtime) throw new KitError('OBSERVER_PAUSED', 'No model endpoint is set.');
      runtime.feed(event);
      return {};
    },
  });
  return route as Route;
}
