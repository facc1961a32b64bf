import { messageOf } from '../../../host/contract/errors.js';
import type { AgentMemory, GuidancePort } from '../../../host/ports.js';
import type { Context } from '../cordis.js';
import { authorOf, kitMessage, textOf, type Block, type StepDecision, type UserMessage } from './messages.js';
import { OpenQuestions } from './open-questions.js';
import { sessionApi } from './session-api.js';
import { isChild, liveAgent, type Agent } from './sessions.js';
import { effectOf } from './tool-effects.js';

interface SystemPrompt {
  section(section: {
    name: string;
    order: number;
    interpolate: boolean;
    text(context: { agent?: Agent }): string;
  }): () => void;
}

interface Guards {
  guard(
    check: (call: { callId: string; name: string; arguments: unknown; agent?: Agent }) => string | undefined,
  ): () => void;
}

const isMain = (agent: Agent | undefined): agent is Agent => agent !== undefined && !isChild(agent.session.header);

function memoryOf({ session }: Agent): AgentMemory {
  // 0.1 wraps a tool's result in a block. From session format 4 the message is the result.
  const holds = (blocks: Block[], wanted: string): boolean =>
    blocks.some(({ text, content }) => text?.includes(wanted) ?? holds(content ?? [], wanted));
  return {
    lastNote(heading) {
      const note = session
        .deriveMessages()
        .findLast((message) => authorOf(message) === 'kit' && textOf(message).startsWith(heading));
      return note && textOf(note);
    },
    hasResult: (text) =>
      session.deriveMessages().findLast(({ source, content }) => source.kind === 'tool' && holds(content, text)) !==
      undefined,
  };
}

export function guidancePort(root: Context, report: (problem: string) => void): GuidancePort {
  const openQuestions = new OpenQuestions(root);

  /** What the kit throws inside DSH's loop would fail the person's turn. */
  function safely<Result>(what: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      report(`${what} failed: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Registers with a service whenever it is present. Returns a disposer. */
  function withService(name: string, register: (service: unknown) => () => void): () => void {
    let dispose: (() => void) | undefined;
    let isDisposed = false;
    root.inject([name], (ctx) => {
      if (!isDisposed) dispose = safely(`Registering with ${name}`, () => register(ctx.get(name)));
    });
    return () => {
      isDisposed = true;
      dispose?.();
    };
  }

  return {
    instruct: (name, order, text) =>
      withService('systemPrompt', (prompt) =>
        (prompt as SystemPrompt).section({
          name: `plugin:dsh-review-kit:${name}`,
          order,
          interpolate: false,
          text: ({ agent }) => (isMain(agent) ? (safely('A prompt section', () => text(agent.id)) ?? '') : ''),
        }),
      ),

    guard: (reason) =>
      withService('tools', (tools) =>
        (tools as Guards).guard(({ agent, callId, name, arguments: input }) =>
          isMain(agent)
            ? safely('The tool guard', () => reason({ sessionId: agent.id, callId, effect: effectOf(name, input) }))
            : undefined,
        ),
      ),

    // Not a prompt context: that passes through templates, and is missing from the step after an automatic compaction.
    keepInformed: (note) =>
      root.on(
        'agent/pre-step',
        async ({ agent, step }: { agent: Agent; step: number }, next: () => Promise<StepDecision>) => {
          const decision = await next();
          const { kind, messages } = decision;
          // A message would make a request of a turn that was about to end with none.
          if (kind !== 'enter' || !messages || !isMain(agent) || (step === 1 && messages.length === 0)) return decision;
          const added = safely('Reminding the agent', () => note(agent.id, memoryOf(agent)));
          return added ? { ...decision, messages: [...messages, kitMessage(agent.session, added)] } : decision;
        },
      ),

    answerOpenQuestions: (sessionId, answer) => openQuestions.answer(sessionId, answer),

    async prompt(sessionId, note, when) {
      const agent = liveAgent(root, sessionId) ?? (await sessionApi(root)?.agent(sessionId));
      if (!agent) throw new Error(`the session ${sessionId} is not loaded`);
      const message: UserMessage = { ...kitMessage(agent.session, note), id: note.id };
      if (when === 'next-step') agent.steer(message);
      else agent.followup(message);
    },
  };
}
