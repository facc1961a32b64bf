import type { BranchTarget, SideEffects } from '../contract/branches/index.js';
import { KitError } from '../contract/errors.js';
import { isByPerson, isKitTurn, type Conversation, type Message, type Turn } from '../sessions/conversation.js';

/** Where a conversation is cut, and the person's words on either side of the message that is redone. */
export interface Cut {
  turn: Turn;
  lastKept: Turn | undefined;
  /** The turn that is redone, and every later one. */
  dropped: Turn[];
  message: Message;
  /** What the person sent in this turn, up to and with `message`. A turn can only be redone from its start. */
  resent: Message[];
  steering: Message[];
  goesBack: boolean;
  /** As the turn began. */
  inPlanMode: boolean;
  /** Whether any turn that is kept holds an image. */
  keepsImages: boolean;
}

function notTyped(what: string): KitError {
  return new KitError('BRANCH_NOT_TYPED', `${what}, so there is nothing of yours to send again.`);
}

/** The last turn up to `chosen` that holds a message of the person's. */
function promptedTurn(conversation: Conversation, chosen: Turn): Turn {
  for (let turn: Turn | undefined = chosen; turn; turn = conversation.turns[turn.index - 1]) {
    if (turn.messages.some(isByPerson)) return turn;
  }
  throw notTyped('No message that you typed led to this turn');
}

/** The turns that offer no Edit or Retry: the kit's own, and those before the person's first message. */
export function fixedTurns({ turns }: Conversation): number[] {
  const firstTyped = turns.find(({ messages }) => messages.some(isByPerson))?.index ?? Infinity;
  return turns
    .filter((turn) => isKitTurn(turn) || (turn.index < firstTyped && turn.messages.length > 0))
    .map(({ number }) => number);
}

export function cutAt(conversation: Conversation, { messageId, turn: number = 0 }: BranchTarget): Cut {
  if (conversation.isChildAgent) throw notTyped('This session belongs to a child agent');
  const chosen = messageId === undefined ? conversation.turn(number) : conversation.turnOf(messageId);
  if (!chosen) {
    const what = messageId === undefined ? `turn ${number}` : `message ${messageId}`;
    throw new KitError('BRANCH_NO_MESSAGE', `This session has no ${what}.`);
  }
  const named = chosen.messages.find(({ id }) => id === messageId);
  if (named && !isByPerson(named)) throw notTyped('You did not type this message');

  if (isKitTurn(chosen)) throw notTyped('The review kit started this turn');

  const turn = promptedTurn(conversation, chosen);
  const typed = turn.messages.filter(isByPerson);
  const count = named ? typed.indexOf(named) + 1 : 1;
  return {
    turn,
    lastKept: conversation.turns[turn.index - 1],
    dropped: conversation.turns.slice(turn.index),
    message: typed[count - 1] as Message,
    resent: typed.slice(0, count),
    steering: typed.slice(count),
    goesBack: turn !== chosen,
    inPlanMode: typed[0]?.inPlanMode ?? false,
    keepsImages: conversation.turns
      .slice(0, turn.index)
      .some(({ messages }) => messages.some(({ images }) => images.length > 0)),
  };
}

/** What turns did, added to what is already known. A failed write changed nothing; a failed command may have. */
export function effectsOf(turns: Turn[], known: SideEffects[]): SideEffects {
  const files = new Set(known.flatMap((effects) => effects.files));
  const tools = new Set(known.flatMap((effects) => effects.tools));
  let commands = known.reduce((sum, effects) => sum + effects.commands, 0);
  for (const { name, effect, failed } of turns.flatMap((turn) => turn.toolUses)) {
    if (effect.kind === 'files' && !failed) for (const path of effect.paths) files.add(path);
    // A patch that fails part-way is not undone.
    if (effect.kind === 'files' && failed && effect.paths.length > 1) tools.add(name);
    if (effect.kind === 'command') commands++;
    if (effect.kind === 'unknown') tools.add(name);
  }
  return { files: [...files], commands, tools: [...tools] };
}
