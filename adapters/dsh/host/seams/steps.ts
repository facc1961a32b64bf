import type { Context } from '../../cordis.js';
import type { UserMessage } from './messages.js';
import { isChild, type Agent } from './sessions.js';

interface Decision {
  kind: string;
  messages?: UserMessage[];
}

/** A step that is about to begin. */
export interface Step {
  agent: Agent;
  /** Counted from 1 in each turn. */
  number: number;
  /** What is new in its request. */
  messages: UserMessage[];
}

type Revised = UserMessage[] | undefined;

/** Lets `revise` give other messages for a step, once every other plugin has had its say. Returns a disposer. */
export function beforeSteps(
  ctx: Context,
  revise: (step: Step) => Revised | Promise<Revised>,
  withChildAgents = false,
): () => void {
  return ctx.on(
    'agent/pre-step',
    async ({ agent, step }: { agent: Agent; step: number }, next: () => Promise<Decision>) => {
      const decision = await next();
      const isLeftOut = isChild(agent.session.header) && !withChildAgents;
      if (decision.kind !== 'enter' || !decision.messages || isLeftOut) return decision;
      const messages = await revise({ agent, number: step, messages: decision.messages });
      return messages ? { ...decision, messages } : decision;
    },
  );
}
