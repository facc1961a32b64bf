import type { Host, HostOptions } from '../../host/create-host.js';

type Awaitable<Value> = Value | PromiseLike<Value>;

/** A part of a message. The kit reads `text` and `image_url`, and takes any other for an attachment. */
export interface ChatPart {
  type: string;
  text?: string | null | undefined;
  image_url?: { url: string } | null | undefined;
}

export interface ChatToolCall {
  id: string;
  type?: string;
  /** `arguments` is JSON. */
  function?: { name: string; arguments: string };
}

/** A message in OpenAI's chat format. It needs no id. Further fields are left as they are. */
export interface ChatMessage {
  /** `system`, `developer`, `user`, `assistant` or `tool`. */
  role: string;
  content?: string | readonly ChatPart[] | null | undefined;
  tool_calls?: readonly ChatToolCall[] | null | undefined;
  tool_call_id?: string | undefined;
}

/** What the kit sends. It has parts only if it holds images. */
export interface ChatUserMessage {
  role: 'user';
  content: string | ({ type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } })[];
}

export interface ChatToolMessage {
  role: 'tool';
  tool_call_id: string;
  content: string;
}

export interface ChatTool {
  type: 'function';
  function: { name: string; description?: string; parameters?: Record<string, unknown> };
}

/** The body of a request for a chat completion. Further fields are left as they are. */
export interface ChatRequest<Message = ChatMessage> {
  model?: string | undefined;
  messages: readonly Message[];
  tools?: readonly object[] | undefined;
}

/** What the kit asks of a model: a request of the agent's with one more message, or that message alone. */
export interface SideRequest<Message = ChatMessage> {
  /** That of the session's last step, or the one among `models` that the person chose. */
  model?: string;
  messages: Message[];
  /** The agent's, so that the provider's cache is hit. Run none of them. */
  tools?: ChatTool[];
  max_tokens: number;
}

/** A whole chat completion. The kit counts its tokens. */
export interface ChatCompletion {
  choices: readonly { message: ChatMessage; finish_reason?: string | null }[];
  usage?: object | null | undefined;
}

/** The application's side. Each function is optional, and `status()` names any that a feature lacks. */
export interface ChatFunctions<Message extends ChatMessage = ChatMessage> {
  /** All that has been said in a session, oldest first. Undefined if there is no such session. */
  read?: (
    sessionId: string,
  ) => Awaitable<readonly Message[] | { messages: readonly Message[]; title?: string | undefined } | undefined | null>;
  /**
   * Stores a message and runs a turn, as when the person sends one. It may resolve before the turn ends, or after.
   * The kit calls it only between turns. `model` is set when the person chose one of `models` for a branch.
   */
  send?: (sessionId: string, message: ChatUserMessage, options: { model?: string }) => unknown;
  /** Makes an idle session, in the same folder, that holds `messages`: the start of the source's. Returns its id. */
  fork?: (sourceId: string, messages: Message[]) => Awaitable<string>;
  /** Calls a model once, and stores nothing. Returns the completion, its message or its text. */
  complete?: (
    request: SideRequest<Message>,
    options: { sessionId: string; signal: AbortSignal },
  ) => Awaitable<ChatCompletion | ChatMessage | string>;
  /** The folder in which a session's tools work, or one for all sessions. Synchronous. */
  folder?: string | ((sessionId: string) => string | undefined);
}

/** What a tool can change: nothing, whatever a shell command can, or only the files that its input names. */
export type ChatEffect = 'none' | 'command' | ((input: Record<string, unknown>) => unknown);

export interface ChatOptions<Message extends ChatMessage = ChatMessage>
  extends ChatFunctions<Message>, Omit<HostOptions, 'ports' | 'importFrom'> {
  /** By the name of each of your tools. A function returns a path or a list. A tool not listed may change anything. */
  effects?: Record<string, ChatEffect>;
  /**
   * Whether a stored user message is your own and not the person's, such as context, a summary or an automatic
   * "Continue". It then ends no wait for an answer, and offers no Edit or Retry. Synchronous.
   */
  isInjected?: (message: Message) => boolean | undefined;
  /** The models that the person may choose for a retry, and for notes. */
  models?: readonly string[];
}

/** One run of the agent, from a message to its last reply. */
export interface ChatTurn {
  /** Counted from 1 in each session. */
  readonly number: number;
  /**
   * Call before each request to the model, and send what it returns: a copy with the kit's instructions, notes and tools.
   * Store none of those. Rejects once the turn is stopped.
   */
  step<Request extends ChatRequest>(request: Request): Promise<Request & { tools?: ChatTool[] }>;
  /**
   * Call for each tool call, once the reply that holds it is stored, and store what it returns.
   * The kit runs its own tools. For yours it takes a checkpoint and calls `run`, unless the agent must wait for the person.
   * What `run` returns or throws becomes the result.
   */
  tool(call: ChatToolCall, run?: (input: Record<string, unknown>, name: string) => unknown): Promise<ChatToolMessage>;
  /** Call in a `finally`. Pass the error if the turn failed after part of a reply was stored. Never rejects. */
  end(error?: unknown): Promise<void>;
}

/** What a slash command tells the person. */
export interface CommandResult {
  text: string;
  failed: boolean;
}

/** A host, and the calls that the application makes. */
export interface Chat extends Pick<Host, 'fetch' | 'routes' | 'token' | 'status' | 'close'> {
  /** Call once the person's message is stored. Aborting `signal` stops the turn, and closes its open questions. */
  startTurn(sessionId: string, options?: { signal?: AbortSignal | undefined }): Promise<ChatTurn>;
  /**
   * Runs what the person typed if it is `/remember` or `/review`. Otherwise resolves to undefined: send it as usual.
   * `language` is the page's, such as `zh-CN`. The reply is in Chinese or else English.
   */
  command(
    sessionId: string,
    text: string,
    options?: { language?: string | undefined },
  ): Promise<CommandResult | undefined>;
}
