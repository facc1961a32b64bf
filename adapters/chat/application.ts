import { resolve } from 'node:path';
import * as v from 'valibot';
import { KitError, messageOf } from '../../host/contract/errors.js';
import { identifier } from '../../host/contract/schemas.js';
import { describeIssue } from '../../host/http/input.js';
import type { ChatFunctions, ChatMessage, ChatOptions } from './types.js';

export type FunctionName = keyof ChatFunctions;

export interface Transcript {
  messages: readonly ChatMessage[];
  title?: string | undefined;
}

const part = v.object({
  type: v.string(),
  text: v.nullish(v.string()),
  image_url: v.nullish(v.object({ url: v.string() })),
});
export const toolCall = v.object({
  id: v.string(),
  function: v.optional(v.object({ name: v.string(), arguments: v.string() })),
});
export const chatMessage = v.object({
  role: v.picklist(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: v.nullish(v.lazy((content) => (Array.isArray(content) ? v.array(part) : v.string()))),
  tool_calls: v.nullish(v.array(toolCall)),
  tool_call_id: v.nullish(v.string()),
});
const transcript = v.object({ messages: v.array(chatMessage), title: v.nullish(v.string()) });

const given = v.optional(v.function());
const chatOptions = v.strictObject({
  dataDir: v.pipe(v.string(), v.nonEmpty('must not be empty')),
  read: given,
  send: given,
  fork: given,
  complete: given,
  folder: v.optional(v.union([v.pipe(v.string(), v.nonEmpty('must not be empty')), v.function()])),
  effects: v.optional(v.record(v.string(), v.union([v.picklist(['none', 'command']), v.function()]))),
  models: v.optional(v.array(identifier)),
  admit: given,
  maxPlanBytes: v.optional(v.unknown()),
  memoryBudget: v.optional(v.unknown()),
  print: v.optional(v.unknown()),
});

/** What is wrong with a value, if anything. The value is used as it is, since a parsed copy would lose fields. */
export function faultIn(schema: v.GenericSchema, value: unknown): string | undefined {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  return issue && describeIssue(issue);
}

export function misbehaved(name: FunctionName, how: string, cause?: unknown): KitError {
  const words = { en: `The application's function ${name} did not work.`, zh: `应用的 ${name} 函数未能正常工作。` };
  return new KitError('INTERNAL', `The application's function ${name} ${how}`, { cause, words });
}

/** The application's functions. What they throw or return amiss becomes an error that names the function. */
export class Application {
  readonly models: readonly string[];

  constructor(readonly options: ChatOptions) {
    const fault = faultIn(chatOptions, options);
    if (fault) throw new TypeError(`The options of createChat are wrong: ${fault}.`);
    this.models = options.models ?? [];
  }

  has(name: FunctionName): boolean {
    return this.options[name] !== undefined;
  }

  async call<Name extends Exclude<FunctionName, 'folder'>>(
    name: Name,
    ...input: Parameters<NonNullable<ChatFunctions[Name]>>
  ): Promise<unknown> {
    const own = this.options[name] as ((...input: unknown[]) => unknown) | undefined;
    if (!own) throw misbehaved(name, 'was not given to createChat.');
    try {
      return await own.apply(this.options, input);
    } catch (cause) {
      throw misbehaved(name, `failed: ${messageOf(cause)}`, cause);
    }
  }

  async read(sessionId: string): Promise<Transcript | undefined> {
    const result = await this.call('read', sessionId);
    if (result === undefined || result === null) return undefined;
    const read = Array.isArray(result) ? { messages: result } : result;
    const fault = faultIn(transcript, read);
    if (fault) throw misbehaved('read', `did not return the messages of the session ${sessionId}: ${fault}.`);
    // The application goes on appending to its own list.
    return { ...(read as Transcript), messages: [...(read as Transcript).messages] };
  }

  async fork(sourceId: string, messages: readonly ChatMessage[]): Promise<string> {
    const childId = await this.call('fork', sourceId, [...messages]);
    if (v.is(identifier, childId) && childId !== sourceId) return childId;
    throw misbehaved('fork', 'must return the id of a new session, as a string.');
  }

  /** An absolute path. */
  folderOf(sessionId: string): string | undefined {
    const { folder } = this.options;
    let path: unknown;
    try {
      path = typeof folder === 'function' ? folder(sessionId) : folder;
    } catch (cause) {
      throw misbehaved('folder', `failed: ${messageOf(cause)}`, cause);
    }
    if (path === undefined || path === null || path === '') return undefined;
    if (typeof path === 'string') return resolve(path);
    throw misbehaved('folder', 'must return a path as a string, and not a promise.');
  }
}
