import { isByPerson, isKitTurn, type Conversation, type Message, type Turn } from '../sessions/conversation.js';
import { DEFAULTS_SUMMARY, type LoggedCommand } from '../sessions/log.js';
import { givenIn } from './answers.js';

/** A press of "Use defaults" or a late answer: the person's doing, in words that they did not type. */
export function isUntyped({ kind, summary }: Message): boolean {
  return kind === 'answer' || (kind === 'kit' && summary === DEFAULTS_SUMMARY);
}

/** What the person did to start a turn and to steer it, in order. One message stands for each command. */
export function causesOf({ messages, replies }: Turn): Message[] {
  const isOpening = ({ seq }: Message): boolean => seq < (replies[0]?.seq ?? Infinity);
  const spokesmen = new Map<LoggedCommand, Message>();
  for (const message of [...messages.filter(isByPerson), ...messages.filter(isOpening)]) {
    if (message.command && !spokesmen.has(message.command)) spokesmen.set(message.command, message);
  }
  const typed = messages.filter((message) =>
    message.command ? spokesmen.get(message.command) === message : isByPerson(message),
  );
  const untyped = typed.some(isOpening) ? undefined : messages.filter(isOpening).find(isUntyped);
  return untyped ? [untyped, ...typed] : typed;
}

export function isStartedByKit(turn: Turn): boolean {
  return isKitTurn(turn) && causesOf(turn).length === 0;
}

/** The turns that offer no Edit or Retry: the kit's own, and those before the first that the person caused. */
export function fixedTurns({ turns }: Conversation): number[] {
  const firstCaused = turns.find((turn) => causesOf(turn).length > 0)?.index ?? Infinity;
  return turns
    .filter((turn) => isStartedByKit(turn) || (turn.index < firstCaused && turn.messages.length > 0))
    .map(({ number }) => number);
}

/** By the id of each command that started a turn, that turn. */
export function commandTurns({ turns }: Conversation): Record<string, number> {
  const entries = turns.flatMap((turn) => {
    const command = causesOf(turn)[0]?.command;
    return command ? [[command.id, turn.number] as const] : [];
  });
  return Object.fromEntries(entries);
}

function wordsOf(conversation: Conversation, message: Message): string {
  if (message.command) return message.command.input ?? '';
  const asked = message.kind === 'answer' && conversation.asks.find(({ endSeq }) => endSeq === message.seq);
  if (!asked) return message.text;
  return givenIn(asked)
    .map(({ question, answers }) => `${question}\n${answers.join(', ')}`)
    .join('\n\n');
}

/** The command that a redo of these messages runs. A line holds only one, at its start. */
export function commandOf(messages: Message[]): LoggedCommand | undefined {
  return messages.find(({ command }) => command)?.command;
}

/** What the person would type in the composer to cause these messages at once. */
export function composerText(conversation: Conversation, messages: Message[]): string {
  const words = messages.map((message) => wordsOf(conversation, message)).filter((text) => text !== '');
  const command = commandOf(messages);
  return command ? `/${command.name} ${words.join('\n\n')}`.trimEnd() : words.join('\n\n');
}
