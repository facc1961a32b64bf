import type { BranchTarget } from '../contract/branches/index.js';
import type { Moment } from '../contract/checkpoints/turns.js';
import { KitError, type ErrorParams } from '../contract/errors.js';
import {
  isByPerson,
  requireCertain,
  type Approval,
  type Conversation,
  type Message,
  type Turn,
} from '../sessions/conversation.js';
import { causesOf, isStartedByKit } from './causes.js';

/** Where a branch begins: at a turn's start, or at an approval in it. */
export interface Start {
  moment: Moment;
  /** The turn that is redone, and every later one. */
  dropped: Turn[];
  /** What the person typed later in that turn. */
  steering: Message[];
  /** Whether anything that is kept holds an image. */
  keepsImages: boolean;
  inPlanMode: boolean;
}

/** Where a conversation is cut, and the person's words on either side of the message that is redone. */
export interface Cut extends Start {
  turn: Turn;
  lastKept: Turn | undefined;
  message: Message;
  /** What the person sent in this turn, up to and with `message`. A turn can only be redone from its start. */
  resent: Message[];
  goesBack: boolean;
  /** The end of the last turn that is kept, or -1. */
  afterSeq: number;
  /** The end of the work that the message led to, with the turns that the runtime started after it. */
  throughSeq: number;
  /** The last one in that work. */
  approval: Approval | undefined;
}

function notTyped(what: string, params?: ErrorParams): KitError {
  return new KitError('BRANCH_NOT_TYPED', `${what}, so there is nothing of yours to send again.`, { params });
}

const hasImages = (turns: Turn[]): boolean =>
  turns.some(({ messages }) => messages.some(({ images }) => images.length > 0));

/** The last turn up to `chosen` that the person caused. */
function causedTurn(conversation: Conversation, chosen: Turn): Turn {
  for (let turn: Turn | undefined = chosen; turn; turn = conversation.turns[turn.index - 1]) {
    if (causesOf(turn).length > 0) return turn;
  }
  throw notTyped('No message that you typed led to this turn');
}

export function cutAt(conversation: Conversation, { messageId, turn: number = 0 }: BranchTarget): Cut {
  const { turns, approvals } = conversation;
  if (conversation.isChildAgent) throw notTyped('This session belongs to a child agent', { reason: 'child-session' });
  const chosen = messageId === undefined ? conversation.turn(number) : conversation.turnOf(messageId);
  if (!chosen) {
    const what = messageId === undefined ? `turn ${number}` : `message ${messageId}`;
    throw new KitError('BRANCH_NO_MESSAGE', `This session has no ${what}.`);
  }
  const named = chosen.messages.find(({ id }) => id === messageId);
  const isNamed = (cause: Message): boolean =>
    cause === named || (cause.command !== undefined && cause.command === named?.command);
  if (named && !causesOf(chosen).some(isNamed)) throw notTyped('You did not type this message');
  if (isStartedByKit(chosen)) throw notTyped('The review kit started this turn');

  const turn = causedTurn(conversation, chosen);
  [chosen, turn].forEach(requireCertain);
  const causes = causesOf(turn);
  const resent = causes.slice(0, named ? causes.findIndex(isNamed) + 1 : 1);
  const [first] = causes as [Message];
  const lastKept = turns[turn.index - 1];
  const afterSeq = lastKept?.endSeq ?? -1;
  const nextCaused = turns.slice(turn.index + 1).find((later) => causesOf(later).length > 0);
  const throughSeq = nextCaused ? (turns[nextCaused.index - 1] as Turn).endSeq : Infinity;
  return {
    moment: { turn: turn.number },
    turn,
    lastKept,
    dropped: turns.slice(turn.index),
    message: resent.at(-1) as Message,
    resent,
    steering: causes.slice(resent.length),
    goesBack: turn !== chosen,
    // A command sets the mode again by itself, and an edit may have taken it out.
    inPlanMode: (first.command ?? first).inPlanMode,
    keepsImages: hasImages(turns.slice(0, turn.index)),
    afterSeq,
    throughSeq,
    approval: approvals.findLast(({ seq }) => seq > afterSeq && seq <= throughSeq),
  };
}

export function startAt({ turns }: Conversation, { turn, seq }: Approval): Start {
  // What the agent was given for its first step after the approval is kept.
  const workBegan = turn.replies.find((reply) => reply.seq > seq)?.seq ?? turn.endSeq;
  return {
    moment: { turn: turn.number, seq },
    dropped: turns.slice(turn.index),
    steering: turn.messages.filter((message) => isByPerson(message) && message.seq > workBegan),
    keepsImages: hasImages(turns.slice(0, turn.index + 1)),
    inPlanMode: false,
  };
}
