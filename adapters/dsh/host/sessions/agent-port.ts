import { messageOf } from '../../../../host/contract/errors.js';
import type { AgentPort, QuestionOutcome } from '../../../../host/ports.js';
import type { Context } from '../../cordis.js';
import { kitMessage, type StepDecision, type UserMessage } from '../seams/messages.js';
import { outcomeOfMessage, outcomeOfTool, type ToolCall, type ToolResult } from './question-outcomes.js';
import { isChild, liveAgent, type Agent } from '../seams/sessions.js';

export function agentPort(ctx: Context, report: (problem: string) => void): AgentPort {
  /** Set while a step's messages are being settled. Steering then would be one request late. */
  let entering: { agent: Agent; messages: UserMessage[] } | undefined;

  return {
    canTell: (sessionId) => liveAgent(ctx, sessionId) !== undefined,

    tell(sessionId, note) {
      const agent = liveAgent(ctx, sessionId);
      if (!agent) throw new Error(`session ${sessionId} has no live agent`);
      const message = kitMessage(agent.session, note);
      if (entering?.agent.id === sessionId) entering.messages.push(message);
      else if (agent.status === 'idle') agent.inject(message);
      else agent.steer(message);
    },

    onQuestionEnded(listener) {
      const announce = (outcome: QuestionOutcome | undefined): void => {
        try {
          if (outcome) listener(outcome);
        } catch (error) {
          report(`Notes did not reach the agent: ${messageOf(error)}`);
        }
      };
      const stopResults = ctx.on('tools/result', (call: ToolCall & { agent?: Agent }, result: ToolResult) => {
        if (call.agent && !isChild(call.agent.session.header)) announce(outcomeOfTool(call.agent.id, call, result));
      });
      const stopSteps = ctx.on(
        'agent/pre-step',
        async ({ agent }: { agent: Agent }, next: () => Promise<StepDecision>) => {
          const decision = await next();
          if (decision.kind !== 'enter' || !decision.messages || isChild(agent.session.header)) return decision;
          const messages: UserMessage[] = [];
          entering = { agent, messages };
          for (const message of decision.messages) announce(outcomeOfMessage(agent.id, message));
          entering = undefined;
          return messages.length > 0 ? { ...decision, messages: [...decision.messages, ...messages] } : decision;
        },
      );
      return () => {
        stopResults();
        stopSteps();
      };
    },
  };
}
