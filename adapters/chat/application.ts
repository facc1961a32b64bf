import { resolve } from 'node:path';
import * as v from 'valibot';
import { KitError, messageOf } from '../../host/contract/errors.js';
import { identifier } from '../../host/contract/schemas.js';
import { copiesOf, type Copy } from './copies.js';
import { faultIn, messageList } from './shapes.js';
import type { ChatFunctions, ChatMessage, ChatOptions } from './types.js';

export type FunctionName = keyof ChatFunctions;

export interface Transcript {
  /** Not checked until they are copied. */
  messages: readonly ChatMessage[];
  title?: string | undefined;
}

const transcript = v.object({ messages: messageList, title: v.nullish(v.string()) });

const given = v.optional(v.function());
const chatOptions = v.strictObject({
  dataDir: v.pipe(v.string(), v.nonEmpty('must not be empty')),
  read: given,
  send: given,
  fork: given,
  complete: given,
  folder: v.optional(v.union([v.pipe(v.string(), v.nonEmpty('must not be empty')), v.function()])),
  effects: v.optional(v.record(v.string(), v.union([v.picklist(['none', 'command']), v.function()]))),
  isInjected: given,
  models: v.optional(v.array(identifier)),
  admit: given,
  maxPlanBytes: v.optional(v.unknown()),
  memoryBudget: v.optional(v.unknown()),
  print: v.optional(v.unknown()),
});

export function misbehaved(name: FunctionName | 'isInjected', how: string, cause?: unknown): KitError {
  const words = { en: `The application's function ${name} did not work.`, zh: `应用的 ${name} 函数未能正常工作。` };
  return new KitError('INTERNAL', `The application's function ${name} ${how}`, { cause, words });
}

function unreadable(sessionId: string, fault: string): KitError {
  return misbehaved('read', `did not return the messages of the session ${sessionId}: ${fault}.`);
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
    if (fault) throw unreadable(sessionId, fault);
    // The application goes on appending to its own list.
    return { ...(read as Transcript), messages: [...(read as Transcript).messages] };
  }

  /** Checks and copies what `read` returned. `earlier` are the copies of the session's last reading. */
  copy(sessionId: string, messages: readonly ChatMessage[], earlier: readonly Copy[]): Promise<Copy[]> {
    const isInjected = (message: ChatMessage): boolean => {
      try {
        return v.parse(v.nullish(v.boolean(), false), this.options.isInjected?.(message));
      } catch (cause) {
        throw misbehaved('isInjected', `must return true or false at once: ${messageOf(cause)}`, cause);
      }
    };
    return copiesOf(messages, { earlier, isInjected, refuse: (fault) => unreadable(sessionId, fault) });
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
