import type { Context } from '../../cordis.js';
import type { UserMessage } from './messages.js';
import { isChild, type Agent } from './sessions.js';

interface Decision {
  kind: string;
  messages?: UserMessage[];
}

/** A main agent's step that is about to begin. */
export interface Step {
  agent: Agent;
  /** Counted from 1 in each turn. */
  number: number;
  /** What is new in its request. */
  messages: UserMessage[];
}

/** Lets `revise` give other messages for a step, once every other plugin has had its say. Returns a disposer. */
export function beforeSteps(ctx: Context, revise: (step: Step) => UserMessage[] | undefined): () => void {
  return ctx.on(
    'agent/pre-step',
    async ({ agent, step }: { agent: Agent; step: number }, next: () => Promise<Decision>) => {
      const decision = await next();
      if (decision.kind !== 'enter' || !decision.messages || isChild(agent.session.header)) return decision;
      const messages = revise({ agent, number: step, messages: decision.messages });
      return messages ? { ...decision, messages } : decision;
    },
  );
}
