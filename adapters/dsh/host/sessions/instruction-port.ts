import { problemOf } from '../../../../host/contract/wording/problems.js';
import type { InstructionPort } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import type { ChildAgents } from '../seams/child-agents.js';
import { authorOf, kitMessage } from '../seams/messages.js';
import { ModelContext } from '../seams/model-context.js';
import { safely, type Report } from '../seams/services.js';
import { sessionApi } from '../seams/session-api.js';
import { liveAgent } from '../seams/sessions.js';
import { beforeSteps } from '../seams/steps.js';
import { addSection } from '../seams/system-prompt.js';

export function instructionPort(ctx: Context, report: Report, children: ChildAgents): InstructionPort {
  return {
    instruct: (name, order, text, aboutTool) => addSection(ctx, report, { name, order, text, aboutTool }),

    // Not a prompt context: that passes through templates, and is missing from the step after an automatic compaction.
    keepInformed: (note, { withChildAgents, prepare } = {}) =>
      beforeSteps(
        ctx,
        async ({ agent, number, messages }) => {
          // A message would make a request of a turn that was about to end with none.
          if (number === 1 && messages.length === 0) return undefined;
          await prepare?.(agent.id, children.mainSessionOf(agent.session)).catch((error: unknown) => {
            report(problemOf({ en: 'Reminding the agent failed', zh: '通知智能体失败' }, error));
          });
          const memory = new ModelContext(() => agent.session.deriveMessages());
          const added = safely(report, { en: 'Reminding the agent', zh: '通知智能体' }, () => note(agent.id, memory));
          if (!added) return undefined;
          // The person's words come last, since they override any note.
          const first = messages.findIndex((message) => authorOf(message) === 'person');
          return messages.toSpliced(first < 0 ? messages.length : first, 0, kitMessage(agent.session, added));
        },
        withChildAgents,
      ),

    async prompt(sessionId, note, when) {
      const agent = liveAgent(ctx, sessionId) ?? (await sessionApi(ctx)?.agent(sessionId));
      if (!agent) throw new Error(`the session ${sessionId} is not loaded`);
      const message = { ...kitMessage(agent.session, note), id: note.id };
      agent.inbox.remove(note.id);
      if (when === 'next-step') agent.steer(message);
      else agent.followup(message);
    },
  };
}
