import { resolve } from 'node:path';
import type { Answer } from '../../host/contract/answer.js';
import { messageOf } from '../../host/contract/errors.js';
import { inQuotes, safeJson } from '../../host/contract/quote.js';
import { ASK_TOOL } from '../../host/sessions/asking.js';
import type { ToolEffect } from '../../host/sessions/log.js';
import type { GuardedCall } from '../../host/sessions/ports.js';
import { REFUSED } from '../../host/sessions/refusals.js';
import { questionsIn } from './asks.js';
import { argumentsOf, realPathOf } from './effects.js';
import type { MarkOf } from './journal.js';
import type { Runtime } from './runtime.js';
import type { ChatSession } from './session.js';
import { offersAsking } from './step.js';
import type { ChatToolCall, ChatTurn } from './types.js';

const STOPPED = `${REFUSED} this call was stopped before it began.`;

export interface ToolRun {
  session: ChatSession;
  call: ChatToolCall;
  effect: ToolEffect;
  run: Parameters<ChatTurn['tool']>[1];
  stop: AbortSignal;
}

export interface ToolResult {
  outcome: MarkOf<'result'>['outcome'];
  content: string;
  answers?: Answer[];
}

const turnedAway = (reason: string): ToolResult => ({ outcome: 'not-run', content: `Error: ${reason}` });
const done = (content: string): ToolResult => ({ outcome: 'done', content });

async function ask({ asks }: Runtime, { session, call, stop }: ToolRun, input: unknown): Promise<ToolResult> {
  const questions = questionsIn(input);
  if (typeof questions === 'string') return turnedAway(`invalid arguments: ${questions}.`);
  const answers = await asks.ask(session.id, call.id, questions, stop);
  if (answers) return { ...done(safeJson({ answers })), answers };
  const reason = stop.aborted ? 'the turn was stopped before the user answered' : 'the user dismissed the question';
  return { outcome: 'failed', content: `Error: ${reason}.` };
}

async function execute(runtime: Runtime, toolRun: ToolRun, input: Record<string, unknown>): Promise<ToolResult> {
  const { session, call, run, stop } = toolRun;
  const name = call.function?.name ?? '';
  if (name === ASK_TOOL && offersAsking(runtime)) return ask(runtime, toolRun, input);
  const hosted = runtime.tools().find((tool) => tool.name === name);
  if (hosted) return done(safeJson(await hosted.run(input, session.id, stop)));
  if (!run) return turnedAway(`unknown tool ${inQuotes(name)}.`);
  const value = (await run(input, name)) ?? 'Done.';
  return done(typeof value === 'string' ? value : JSON.stringify(value));
}

async function refusalOf({ hooks }: Runtime, guarded: GuardedCall, stop: AbortSignal): Promise<string | undefined> {
  let refusal: string | undefined;
  for (const hold of hooks.holds) refusal ??= await hold(guarded, stop);
  if (stop.aborted) return STOPPED;
  for (const guard of hooks.guards) refusal ??= guard(guarded);
  return refusal;
}

async function pass(runtime: Runtime, toolRun: ToolRun): Promise<ToolResult> {
  const { session, call, effect, stop } = toolRun;
  const { followers } = runtime.hooks;
  const input = argumentsOf(call);
  if (!input) return turnedAway('invalid arguments: they must be a JSON object.');
  const refusal = await refusalOf(runtime, { sessionId: session.id, callId: call.id, identity: toolRun, effect }, stop);
  if (refusal !== undefined) return turnedAway(refusal);
  for (const follower of followers) follower.began(toolRun, false);
  for (const path of effect.kind === 'files' ? effect.paths : []) {
    const realPath = await realPathOf(resolve(session.folder, path));
    for (const follower of followers) await follower.beforeWrite(toolRun, realPath);
  }
  return stop.aborted ? turnedAway(STOPPED) : execute(runtime, toolRun, input);
}

/** Takes one call through the gate and runs it. Never rejects: a failure is a result for the model to read. */
export async function runTool(runtime: Runtime, toolRun: ToolRun): Promise<ToolResult> {
  const result = await pass(runtime, toolRun).catch((error: unknown): ToolResult => ({
    outcome: 'failed',
    content: `Error: ${messageOf(error)}`,
  }));
  for (const follower of runtime.hooks.followers) follower.ended(toolRun, result.outcome !== 'done');
  return result;
}
