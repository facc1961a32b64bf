import { problemOf } from '../../../../host/contract/wording/problems.js';
import type { AgentPort, QuestionOutcome } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import { kitMessage, type UserMessage } from '../seams/messages.js';
import type { Report } from '../seams/services.js';
import { isChild, liveAgent, type Agent } from '../seams/sessions.js';
import { beforeSteps } from '../seams/steps.js';
import type { Execution, ExecutionResult } from '../seams/tool-calls.js';
import { outcomeOfMessage, outcomeOfTool } from './question-outcomes.js';

export function agentPort(ctx: Context, report: Report): AgentPort {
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
          report(problemOf({ en: 'Notes did not reach the agent', zh: '意见未能送达智能体' }, error));
        }
      };
      const stopResults = ctx.on('tools/result', (call: Execution, result: ExecutionResult) => {
        if (call.agent && !isChild(call.agent.session.header)) announce(outcomeOfTool(call.agent.id, call, result));
      });
      const stopSteps = beforeSteps(ctx, ({ agent, messages }) => {
        const told: UserMessage[] = [];
        entering = { agent, messages: told };
        for (const message of messages) announce(outcomeOfMessage(agent.id, message));
        entering = undefined;
        return told.length > 0 ? [...messages, ...told] : undefined;
      });
      return () => {
        stopResults();
        stopSteps();
      };
    },
  };
}
