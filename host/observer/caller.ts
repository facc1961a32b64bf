import type { ErrorParams } from '../contract/errors.js';
import type {
  ObserverAccount,
  ObserverFailure,
  ObserverPause,
  ObserverSettings,
  ObserverUsage,
} from '../contract/observer/index.js';
import type { Generation, ModelCall, ObserverPort } from './port.js';
import { TOOL_REFUSAL } from './prompts.js';
import type { Records } from './records.js';

/** A note needs a few hundred. The rest is room for reasoning. */
const MAX_OUTPUT_TOKENS = 8192;
const LOOKUP_MS = 10_000;

export type Question = Pick<ModelCall, 'sessionId' | 'snapshot' | 'prompt' | 'signal'>;

export class CallFailure extends Error {
  constructor(
    readonly kind: ObserverFailure['kind'],
    detail = '',
  ) {
    super(detail);
  }
}

export function pauseParams(pause: ObserverPause): ErrorParams | undefined {
  if (pause.kind === 'model-gone') return { reason: 'unknown-model', model: pause.model };
  return pause.kind === 'no-endpoint' || pause.kind === 'daily-cap' ? { reason: pause.kind } : undefined;
}

export function describePause(pause: ObserverPause): string {
  switch (pause.kind) {
    case 'no-endpoint':
      return 'No model endpoint is set.';
    case 'daily-cap':
      return "Today's calls are used up.";
    case 'model-gone':
      return `The observer's model, ${pause.model}, is no longer configured.`;
    case 'settings-damaged':
      return `The observer's settings were damaged. Choose these again: ${pause.lost.join(', ')}.`;
    case 'usage-damaged':
      return "The count of today's calls was damaged. Resume the observer in Settings.";
    default:
      return pause.detail;
  }
}

/** Ends when the time is up or `outer` aborts, even if `work` pays no heed to its signal. */
async function within<Result>(
  milliseconds: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  outer?.throwIfAborted();
  const inner = new AbortController();
  const cancel = (): void => inner.abort(outer?.reason);
  const timer = setTimeout(() => inner.abort(new CallFailure('timeout')), milliseconds);
  outer?.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      inner.signal.addEventListener('abort', () => reject(inner.signal.reason as Error));
      work(inner.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', cancel);
  }
}

function plus<Counted extends { usage: ObserverUsage }>(record: Counted, more: Partial<ObserverUsage>): Counted {
  const usage = { ...record.usage };
  for (const name of ['calls', 'input', 'cached', 'output'] as const) {
    // A count that is not a number would make the record damaged.
    usage[name] += Number.isFinite(more[name]) ? (more[name] as number) : 0;
  }
  return { ...record, usage };
}

/** Every model call goes through here, to be counted, capped and timed. */
export class Caller {
  constructor(
    private readonly port: ObserverPort | undefined,
    private readonly records: Records,
  ) {}

  async account(): Promise<ObserverAccount> {
    const pause = await this.pause();
    const { settings, today } = this.records.terms;
    return { today: today.usage, dailyCalls: settings.dailyCalls, pause, failure: today.failure };
  }

  async pause(): Promise<ObserverPause | undefined> {
    const { port } = this;
    const { settings, today, pause } = this.records.terms;
    const { model, dailyCalls } = settings;
    if (pause) return pause;
    if (!port) return { kind: 'no-endpoint' };
    if (model && !(await within(LOOKUP_MS, undefined, () => port.hasModel(model)).catch(() => false)))
      return { kind: 'model-gone', model: `${model.provider}/${model.model}` };
    return today.usage.calls >= dailyCalls ? { kind: 'daily-cap' } : undefined;
  }

  /** The model's text, from at most two generations. `beforeSecond` may abort the question's signal. */
  async ask(question: Question, beforeSecond: () => unknown): Promise<string> {
    const chosen = this.#trustedSettings().model ?? undefined;
    const main = question.snapshot?.model;
    const sharesCache = main && (!chosen || (chosen.provider === main.provider && chosen.model === main.model));
    // Some models put the effort at the head of the prompt, so lowering it would forfeit the cached prefix.
    const call: ModelCall = {
      ...question,
      model: sharesCache ? undefined : chosen,
      leastEffort: !sharesCache,
      maxTokens: MAX_OUTPUT_TOKENS,
    };
    const first = await this.#generate(call);
    let replies = [first];
    if (first.finish !== 'stop') beforeSecond();
    if (first.finish === 'tool-calls')
      replies.push(await this.#generate({ ...call, refused: { reply: first, result: TOOL_REFUSAL } }));
    else if (first.finish === 'max-tokens' && first.canLowerEffort)
      replies = [await this.#generate({ ...call, leastEffort: true })];
    if (replies.some(({ finish }) => finish === 'max-tokens')) throw new CallFailure('output-limit');
    return replies.map(({ text }) => text).join('\n');
  }

  /** A record can be damaged between the decision to check and a call. */
  #trustedSettings(): ObserverSettings {
    const { settings, pause } = this.records.terms;
    if (pause) throw new CallFailure('error', describePause(pause));
    return settings;
  }

  async #generate(call: ModelCall): Promise<Generation> {
    const { port, records } = this;
    const { dailyCalls, timeoutSeconds } = this.#trustedSettings();
    call.signal.throwIfAborted();
    if (!port) throw new CallFailure('error', 'No model endpoint is set.');
    // Counted first and under the lock, so that the cap holds across sessions, processes and crashes.
    const isAllowed = await records.changeToday((today) =>
      today.usage.calls < dailyCalls && !today.isCountLost ? plus(today, { calls: 1 }) : today,
    );
    if (!isAllowed) throw new CallFailure('daily-cap');
    let tokens: Partial<ObserverUsage> = {};
    try {
      const reply = await within(timeoutSeconds * 1000, call.signal, (signal) => port.generate({ ...call, signal }));
      tokens = reply.tokens;
      if (reply.finish === 'error') throw new CallFailure('error', reply.failure);
      return reply;
    } finally {
      await Promise.all([
        records.changeToday((today) => plus(today, tokens)),
        records.changeSession(call.sessionId, (session) => plus(session, { ...tokens, calls: 1 })),
      ]);
    }
  }
}
