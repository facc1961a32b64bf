import { SESSION_SCOPES, type ChangeScope, type SessionScope } from '../contract/change-review/index.js';
import type { Moment } from '../contract/checkpoints/turns.js';
import { KitError } from '../contract/errors.js';
import type { FeedbackService } from '../feedback/index.js';
import type { Conversation } from '../sessions/conversation.js';

/** From a moment to the end of the turn `through`, or of the session so far. */
export interface TurnRange {
  from: Moment;
  through?: number;
}

const LACKS = {
  session: { what: 'turn', reason: 'no-turns' },
  'since-approval': { what: 'approved plan', reason: 'no-approval' },
  'since-review': { what: 'earlier review', reason: 'no-earlier-review' },
} as const satisfies Record<SessionScope, object>;

export function includesTurn({ from, through = Infinity }: TurnRange, turn: number): boolean {
  return from.turn <= turn && turn <= through;
}

/** The turns that each scope of one session stands for. */
export class Scopes {
  readonly #starts: Record<SessionScope, Moment | undefined>;
  readonly #conversation: Conversation;

  constructor(sessionId: string, conversation: Conversation, feedback: FeedbackService) {
    const approval = conversation.approvals.at(-1);
    const reviewed = feedback.turnOfLastRound(sessionId, 'changes', conversation);
    this.#conversation = conversation;
    this.#starts = {
      session: { turn: conversation.turns[0]?.number ?? 1 },
      'since-approval': approval && { turn: approval.turn.number, seq: approval.seq },
      'since-review': reviewed === undefined ? undefined : { turn: reviewed },
    };
  }

  get available(): SessionScope[] {
    return SESSION_SCOPES.filter((scope) => this.#starts[scope] !== undefined);
  }

  rangeOf(scope: ChangeScope): TurnRange {
    if (typeof scope === 'number') {
      if (!this.#conversation.turn(scope))
        throw new KitError('NOT_FOUND', `This session has no turn ${scope}.`, {
          params: { reason: 'no-turn', turn: scope },
        });
      return { from: { turn: scope }, through: scope };
    }
    const from = this.#starts[scope];
    if (from) return { from };
    const { what, reason } = LACKS[scope];
    throw new KitError('NOT_FOUND', `This session has no ${what}.`, { params: { reason } });
  }
}
