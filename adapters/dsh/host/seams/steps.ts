import type { Context } from '../../cordis.js';
import type { UserMessage } from './messages.js';
import { isChild, type Agent, type Session } from './sessions.js';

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

/** Has an agent wait for what `pending` gives, which must not reject, before it takes a step. Returns a disposer. */
export function holdSteps(ctx: Context, pending: (session: Session) => Promise<void> | undefined): () => void {
  const holdStep = ({ agent }: { agent: Agent }, next: () => Promise<Decision>): Promise<Decision> =>
    pending(agent.session)?.then(() => next()) ?? next();
  const disposers = [
    // Only 0.2 waits for this one. It comes before the first system prompt is put together, which the other does not.
    ctx.on('agent/created', ({ agent }: { agent: Agent }) => pending(agent.session)),
    ctx.on('agent/pre-step', holdStep, { prepend: true }),
  ];
  return () => disposers.forEach((dispose) => dispose());
}
