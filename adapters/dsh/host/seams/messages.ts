import type { AgentNote } from '../../../../host/contract/answer.js';
import type { LoggedMessage } from '../../../../host/sessions/log.js';

export interface Block {
  type: string;
  text?: string;
  /** Of a tool call. */
  id?: string;
  name?: string;
  arguments?: string;
  /** Of a tool's result, in 0.1. */
  content?: readonly Block[];
  attachment?: { name?: string };
}

export interface Message {
  id: string;
  role: string;
  content: readonly Block[];
  source: { kind: string; rpcId?: string; callId?: string; clientTimeZone?: string } & Record<string, unknown>;
}

export interface UserMessage extends Message {
  role: 'user';
}

/** From this session format on, a plugin names a source kind of its own. */
const OWN_SOURCE_FORMAT = 4;
const OWN_KIND = 'review-kit';
const OWN_PLUGIN = 'dsh-review-kit';

export function kitMessage({ header }: { header: { version?: number } }, { summary, text }: AgentNote): UserMessage {
  const origin =
    (header.version ?? 0) >= OWN_SOURCE_FORMAT ? { kind: OWN_KIND } : { kind: 'plugin', plugin: OWN_PLUGIN };
  const source = { ...origin, form: 'notice', summary };
  return { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source };
}

export function textOf({ content }: Pick<Message, 'content'>): string {
  return content.map(({ type, text = '' }) => (type === 'text' ? text : '')).join('');
}

export function authorOf({ source }: Message): LoggedMessage['author'] {
  if (source.kind === 'user') return 'person';
  if (source.kind === 'user-question-reply') return 'answer';
  // The last is what DSH makes of an older session's messages when it upgrades the log.
  const isOwn = source.kind === OWN_KIND || source.plugin === OWN_PLUGIN || source.kind === `plugin:${OWN_PLUGIN}`;
  return isOwn ? 'kit' : 'runtime';
}

export function toLoggedMessage(message: UserMessage): LoggedMessage {
  const blocks = (isWanted: (type: string) => boolean): Block[] => message.content.filter(({ type }) => isWanted(type));
  return {
    id: message.id,
    author: authorOf(message),
    text: textOf(message),
    images: blocks((type) => type === 'image').map(({ attachment }, index) => ({
      name: attachment?.name ?? `image ${index + 1}`,
      handle: attachment,
    })),
    attachments: blocks((type) => type !== 'text' && type !== 'image').map(
      ({ type, attachment }) => attachment?.name ?? type,
    ),
    timeZone: message.source.clientTimeZone,
  };
}
