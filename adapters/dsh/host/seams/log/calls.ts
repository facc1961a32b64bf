import { acceptsPlan, reviewsIn, type PlanReview } from '../../../../../host/sessions/asking.js';
import { ASK_TOOL, readAsk, readReply } from '../../../../../host/sessions/asking.js';
import type { Happening } from '../../../../../host/sessions/log.js';
import { inputOf } from '../../../../../host/sessions/tool-input.js';
import { textOf, type Block } from '../messages.js';
import { readEnd } from '../questions.js';
import { wasTurnedAway } from '../tool-calls.js';
import { effectOf, PROGRAM_TOOL, type Caller } from '../tool-effects.js';
import { EXIT_PLAN_TOOL, keepsPlanning, leavesPlanMode } from './approvals.js';

export interface LoggedCall {
  name?: string | undefined;
  arguments?: unknown;
}

export interface LoggedResult {
  isError?: boolean | undefined;
  content?: readonly Block[] | undefined;
}

const AFTER_CRASH = 'TOOL_OUTCOME_UNKNOWN';
/** Stop, a time limit or a crash ended the call after it had begun. A call made by code logs no error code. */
const CUT_OFF = {
  codes: ['ABORTED', AFTER_CRASH, 'TOOL_TIMEOUT'],
  text: /^Error: tool call (?:aborted$|timed out)/,
};
const STOPPED_BEFORE = 'Error: tool call aborted before dispatch';

/** Follows an agent's tool calls from the model's reply to their results. */
export class LoggedCalls implements Caller {
  readonly #asking = new Set<string>();
  /** By call. An answer can come long after its call has ended. */
  readonly #reviews = new Map<string, PlanReview[]>();
  readonly #leavingPlanMode = new Set<string>();
  /** The calls of programs that reach outside, while they have no result: they may yet be turned away. */
  readonly #reaching = new Set<string>();
  #hasReachedOut = false;

  constructor(readonly isChildAgent: boolean) {}

  get hasReachedOut(): boolean {
    return this.#hasReachedOut || this.#reaching.size > 0;
  }

  /** The model has written a call, which may not run until others of its step have. */
  written(callId: string, call: LoggedCall): Happening[] {
    if (call.name !== ASK_TOOL) return [];
    this.#asking.add(callId);
    this.#reviews.set(callId, reviewsIn(call.arguments));
    return [{ type: 'question', callId, ...readAsk(call.arguments) }];
  }

  /** A program that calls a tool has begun, even if it then fails with that call's refusal. */
  writtenByProgram(callId: string, call: LoggedCall): Happening[] {
    this.#hasReachedOut = this.hasReachedOut;
    return this.written(callId, call);
  }

  made(callId: string, { name = '', arguments: input }: LoggedCall): Happening[] {
    const effect = effectOf(name, inputOf(input), this);
    if (name === PROGRAM_TOOL && effect.kind !== 'none') this.#reaching.add(callId);
    if (name === EXIT_PLAN_TOOL) this.#leavingPlanMode.add(callId);
    return [{ type: 'tool-call', callId, name, effect }];
  }

  ended(callId: string, { isError, content = [] }: LoggedResult, errorCode = ''): Happening[] {
    const text = textOf({ content });
    const didRun = !isError || !(wasTurnedAway(text) || text === STOPPED_BEFORE);
    const wasCutOff = CUT_OFF.codes.includes(errorCode) || CUT_OFF.text.test(text);
    const wasReaching = this.#reaching.delete(callId);
    const wasAsking = this.#asking.delete(callId);
    if (wasReaching && didRun) this.#hasReachedOut = true;
    const happenings: Happening[] = [];
    if (isError && !wasCutOff) happenings.push({ type: 'tool-failure', callId, didRun });
    if (wasAsking) happenings.push(...this.answered(callId, text, isError, errorCode));
    if (!this.#leavingPlanMode.delete(callId)) return happenings;
    if (!isError && leavesPlanMode(text)) happenings.push({ type: 'approval' });
    else if (keepsPlanning(text)) happenings.push({ type: 'plan-feedback' });
    return happenings;
  }

  /** A question has its result, or a late answer. */
  answered(callId: string, text: string, isError = false, errorCode = ''): Happening[] {
    const { answers } = readReply(isError ? undefined : inputOf(text));
    const ending = readEnd(text, isError);
    // A timed question outlives a crash, and can be answered after the restart.
    const staysOpen = ending.staysOpen || errorCode === AFTER_CRASH;
    const end: Happening = { type: 'question-end', callId, answers, ...ending, staysOpen };
    const reviews = this.#reviews.get(callId) ?? [];
    if (reviews.some((review) => acceptsPlan(review, answers))) return [end, { type: 'approval' }];
    return reviews.length > 0 && ending.end === 'answered' ? [end, { type: 'plan-feedback' }] : [end];
  }
}
