import { REFUSED } from '../../../../host/contract/clarify/index.js';
import { messageOf } from '../../../../host/contract/errors.js';
import { inQuotes } from '../../../../host/contract/quote.js';
import type { AgentMemory, GuardedCall, GuidancePort } from '../../../../host/ports.js';
import type { Context } from '../../cordis.js';
import { Lineage } from '../seams/lineage.js';
import { LogReader } from './log-reader.js';
import { authorOf, kitMessage, textOf, type Block, type StepDecision, type UserMessage } from '../seams/messages.js';
import { OpenQuestions } from '../seams/open-questions.js';
import { RunningWork } from '../seams/running-work.js';
import { sessionApi } from '../seams/session-api.js';
import { isChild, liveAgent, type Agent } from '../seams/sessions.js';
import { effectOf } from '../seams/tool-effects.js';

interface SystemPrompt {
  section(section: {
    name: string;
    order: number;
    interpolate: boolean;
    text(context: { agent?: Agent }): string;
  }): () => void;
}

interface ToolCall {
  callId: string;
  name: string;
  arguments: unknown;
  agent?: Agent;
}

interface Guards {
  guard(check: (call: ToolCall) => string | undefined): () => void;
}

interface Goals {
  get(agent: Agent): { id: string; revision: number; phase: string; activation: string } | undefined;
  disarm(agent: Agent): unknown;
  resume(agent: Agent, goal: { id: string; revision: number }): unknown;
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
  const lineage = new Lineage(root);
  const runningWork = new RunningWork(root, lineage);
  const withHeldGoal = new WeakSet<Agent>();

  /** What the kit throws inside DSH's loop would fail the person's turn. */
  function safely<Result>(what: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      report(`${what} failed: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** A call that could not be checked does not run. */
  function check(call: ToolCall, reason: (call: GuardedCall) => string | undefined): string | undefined {
    const { agent, callId, name, arguments: input } = call;
    if (!agent) return undefined;
    try {
      return reason({
        sessionId: lineage.mainSessionOf(agent.session),
        isByChild: isChild(agent.session.header),
        callId,
        // Only on demand, since it reads the caller's log.
        get effect() {
          return effectOf(name, input, LogReader.caughtUp(agent.session));
        },
      });
    } catch (error) {
      report(`The tool guard failed, and refused a call: ${messageOf(error)}`);
      return `${REFUSED} the check that this call may run failed with ${inQuotes(messageOf(error))}. End your turn and tell the user.`;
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

    guard: (reason) => withService('tools', (tools) => (tools as Guards).guard((call) => check(call, reason))),

    runningWork: (sessionId) => safely('Listing background work', () => runningWork.of(sessionId)) ?? [],

    onRunningWork: (listener) => runningWork.onChange(listener),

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
          if (!added) return decision;
          // The person's words come last, since they override any note.
          const first = messages.findIndex((message) => authorOf(message) === 'person');
          return {
            ...decision,
            messages: messages.toSpliced(first < 0 ? messages.length : first, 0, kitMessage(agent.session, added)),
          };
        },
      ),

    holdGoal(sessionId, isHeld) {
      const [agent, goals] = [liveAgent(root, sessionId), root.get('goals') as Goals | undefined];
      const follow = (): void => {
        const goal = agent && goals?.get(agent);
        if (!agent || goal?.phase !== 'active') return;
        if (isHeld && goal.activation === 'armed') {
          withHeldGoal.add(agent);
          goals?.disarm(agent);
        } else if (!isHeld && withHeldGoal.delete(agent) && goal.activation !== 'armed') {
          goals?.resume(agent, { id: goal.id, revision: goal.revision });
        }
      };
      // Resuming is logged, which cannot be done from inside the logging of another event.
      queueMicrotask(() => safely('Holding a goal', follow));
    },

    answerOpenQuestions: (sessionId, answer, own) => openQuestions.answer(sessionId, answer, own),

    async prompt(sessionId, note, when) {
      const agent = liveAgent(root, sessionId) ?? (await sessionApi(root)?.agent(sessionId));
      if (!agent) throw new Error(`the session ${sessionId} is not loaded`);
      const message: UserMessage = { ...kitMessage(agent.session, note), id: note.id };
      agent.inbox.remove(note.id);
      if (when === 'next-step') agent.steer(message);
      else agent.followup(message);
    },
  };
}
