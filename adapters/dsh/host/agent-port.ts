import type { AgentNote } from '../../../host/contract/answer.js';
import { messageOf } from '../../../host/contract/errors.js';
import type { AgentPort, QuestionOutcome } from '../../../host/ports.js';
import type { Context } from '../cordis.js';
import { outcomeOfMessage, outcomeOfTool, type ToolCall, type ToolResult } from './question-outcomes.js';
import { isChild, liveAgent, type Agent, type UserMessage } from './sessions.js';

interface StepDecision {
  kind: string;
  messages?: UserMessage[];
}

/** From this session format on, a plugin names a source kind of its own. */
const OWN_SOURCE_FORMAT = 4;

function toMessage({ session }: Agent, { summary, text }: AgentNote): UserMessage {
  const origin =
    (session.header.version ?? 0) >= OWN_SOURCE_FORMAT
      ? { kind: 'review-kit' }
      : { kind: 'plugin', plugin: 'dsh-review-kit' };
  return {
    id: crypto.randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { ...origin, form: 'notice', summary },
  };
}

export function agentPort(ctx: Context, report: (problem: string) => void): AgentPort {
  /** Set while a step's messages are being settled. Steering then would be one request late. */
  let entering: { agent: Agent; messages: UserMessage[] } | undefined;

  return {
    canTell: (sessionId) => liveAgent(ctx, sessionId) !== undefined,

    tell(sessionId, note) {
      const agent = liveAgent(ctx, sessionId);
      if (!agent) throw new Error(`session ${sessionId} has no live agent`);
      if (entering?.agent.id === sessionId) entering.messages.push(toMessage(agent, note));
      else agent.steer(toMessage(agent, note));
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
        if (call.agent && !isChild(call.agent)) announce(outcomeOfTool(call.agent.id, call, result));
      });
      const stopSteps = ctx.on(
        'agent/pre-step',
        async ({ agent }: { agent: Agent }, next: () => Promise<StepDecision>) => {
          const decision = await next();
          if (decision.kind !== 'enter' || !decision.messages || isChild(agent)) return decision;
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
