import * as v from 'valibot';
import type { OwnAnswers } from '../../host/clarify/port.js';
import type { Answer } from '../../host/contract/answer.js';
import type { AskReply, ChatQuestion, OpenAsk } from '../../host/contract/chat/index.js';
import { KitError } from '../../host/contract/errors.js';
import { taggedPlanOf, type PlanQuestion } from '../../host/contract/plans/question.js';
import { describeIssue } from '../../host/http/input.js';
import { ASK_TOOL, readAsk } from '../../host/sessions/asking.js';
import type { Hooks } from './hooks.js';
import type { ChatTool } from './types.js';

const text = { type: 'string' };
const listOf = (properties: object, required: string[]): object => ({
  type: 'array',
  items: { type: 'object', properties, required },
});

export const ASK_DEFINITION: ChatTool['function'] = {
  name: ASK_TOOL,
  description: 'Ask the user one or more questions, and wait for the answers. The user can always answer in free text.',
  parameters: {
    type: 'object',
    properties: {
      questions: listOf(
        {
          id: text,
          question: text,
          header: text,
          options: listOf({ label: text, description: text }, ['label']),
          multiSelect: { type: 'boolean' },
        },
        ['id', 'question'],
      ),
    },
    required: ['questions'],
  },
};

const filled = v.pipe(v.string(), v.regex(/\S/, 'must not be empty'));
const asked = v.object({
  questions: v.pipe(
    v.array(
      v.object({
        id: v.pipe(filled, v.maxLength(256, 'is over 256 characters')),
        question: filled,
        header: v.optional(v.string()),
        options: v.optional(v.array(v.object({ label: filled, description: v.optional(v.string()) }))),
        multiSelect: v.optional(v.boolean()),
      }),
    ),
    v.nonEmpty('must not be empty'),
    v.check((all) => new Set(all.map(({ id }) => id)).size === all.length, 'must each have an id of their own'),
  ),
});

/** The questions of a call, or what is wrong with them. */
export function questionsIn(input: unknown): ChatQuestion[] | string {
  const result = v.safeParse(asked, input, { abortEarly: true });
  return result.success ? result.output.questions : describeIssue(result.issues[0]);
}

const labelsOf = ({ options = [] }: ChatQuestion): string[] => options.map(({ label }) => label);

/** The panel takes one question with at most two options. Any other is an ordinary question. */
function planOf([question, ...others]: ChatQuestion[]): PlanQuestion | undefined {
  if (!question || others.length > 0 || question.multiSelect || labelsOf(question).length > 2) return undefined;
  return taggedPlanOf(question, { id: question.id, labels: labelsOf(question) });
}

/** One answer for each question, in their order. */
function checked(questions: ChatQuestion[], answers: Answer[]): Answer[] {
  const refuse = (problem: string): KitError => new KitError('INVALID_INPUT', `Invalid request: ${problem}.`);
  if (answers.some(({ id }) => !questions.some((question) => question.id === id)))
    throw refuse('an answer names a question that was not asked');
  return questions.map((question) => {
    const { id, multiSelect } = question;
    const [answer = { id, selected: [] }, ...further] = answers.filter((given) => given.id === id);
    if (further.length > 0) throw refuse(`the question ${id} has several answers`);
    if (answer.selected.some((label) => !labelsOf(question).includes(label)))
      throw refuse(`the question ${id} has no such option`);
    if (answer.selected.length > 1 && !multiSelect) throw refuse(`the question ${id} takes only one option`);
    return answer;
  });
}

function isSameAnswer(one: Answer, other: Answer): boolean {
  return one.id === other.id && one.custom === other.custom && one.selected.join('\0') === other.selected.join('\0');
}

interface Waiting extends Omit<OpenAsk, 'plan'> {
  sessionId: string;
  /** Undefined is no answer. */
  settle: (answers: Answer[] | undefined) => void;
}

export interface AsksOptions {
  hooks: Hooks;
  reviewsPlans: () => boolean;
  announce: (sessionId: string) => void;
}

/** The questions on which agents are waiting. */
export class Asks {
  readonly #open = new Map<string, Waiting>();

  constructor(private readonly options: AsksOptions) {}

  of(sessionId: string): OpenAsk[] {
    return this.#in(sessionId).map(({ id, callId, questions }) => ({
      id,
      callId,
      questions,
      plan: this.options.reviewsPlans() ? planOf(questions) : undefined,
    }));
  }

  /** Resolves to the person's answers, or to undefined once the question is dismissed or the turn stopped. */
  ask(sessionId: string, callId: string, questions: ChatQuestion[], stop: AbortSignal): Promise<Answer[] | undefined> {
    const { hooks } = this.options;
    const id = crypto.randomUUID();
    return new Promise((resolve) => {
      const giveUp = (): void => settle(undefined);
      const settle: Waiting['settle'] = (answers) => {
        stop.removeEventListener('abort', giveUp);
        this.#open.delete(id);
        this.#announce(sessionId);
        const received = (answer: Answer): boolean => answers?.some((given) => isSameAnswer(given, answer)) ?? false;
        const questionIds = questions.map((question) => question.id);
        for (const listener of hooks.outcomes) listener({ sessionId, questionIds, received });
        resolve(answers);
      };
      stop.addEventListener('abort', giveUp);
      this.#open.set(id, { id, sessionId, callId, questions, settle });
      this.#announce(sessionId);
    });
  }

  answer({ answers, ...named }: AskReply): void {
    const { questions, settle } = this.#find(named);
    settle(checked(questions, answers));
  }

  dismiss(named: Omit<AskReply, 'answers'>): void {
    this.#find(named).settle(undefined);
  }

  /** Answers every open question but a plan review. Returns whether there was one. */
  answerAll(sessionId: string, fallback: string, own: OwnAnswers | undefined): boolean {
    const open = this.#in(sessionId).filter((waiting) => !readAsk(waiting).isPlanReview);
    for (const { callId, questions, settle } of open)
      settle(questions.map(({ id }, at) => own?.get(callId)?.[at] ?? { id, selected: [], custom: fallback }));
    return open.length > 0;
  }

  #in(sessionId: string): Waiting[] {
    return [...this.#open.values()].filter((waiting) => waiting.sessionId === sessionId);
  }

  #find({ sessionId, id }: Omit<AskReply, 'answers'>): Waiting {
    const waiting = this.#open.get(id);
    if (waiting?.sessionId === sessionId) return waiting;
    const en = 'The agent is no longer waiting for an answer to this question.';
    throw new KitError('NOT_FOUND', en, { words: { en, zh: '智能体已不再等待此问题的回答。' } });
  }

  #announce(sessionId: string): void {
    const isAsking = this.#in(sessionId).length > 0;
    for (const listener of this.options.hooks.asking) listener(sessionId, isAsking);
    this.options.announce(sessionId);
  }
}
