import { EventEmitter, once } from 'node:events';
import * as v from 'valibot';
import { COMMENT_KINDS } from '../../../host/contract/feedback/comments.js';
import type { PlanDecision } from '../../../host/contract/plans/decision.js';
import { KitError } from '../../../host/contract/errors.js';
import { MAX_FEEDBACK_BYTES } from '../../../host/contract/limits.js';
import { readJson, validate } from '../../../host/http/input.js';
import { jsonRoute, type Route } from '../../../host/http/route.js';
import { commandPath, type CommandRoutes, type Ending, type ReviewedPlan } from '../page/protocol.js';

/** A reload looks like a closed tab until the page is back. */
const RELOAD_GRACE_MS = 5000;
/** A frozen tab never says that it has stored everything. */
const LEAVE_GRACE_MS = 5000;

const decisionInput = v.object({
  verdict: v.picklist(['accept', 'revise']),
  decision: v.object({
    decision: v.string(),
    comments: v.array(
      v.object({
        quote: v.string(),
        note: v.string(),
        kind: v.picklist(COMMENT_KINDS),
        lines: v.strictTuple([v.number(), v.number()]),
        occurrence: v.optional(v.number()),
      }),
    ),
    note: v.string(),
  }),
});

function route<Name extends keyof CommandRoutes>(
  name: Name,
  run: (request: Request) => CommandRoutes[Name]['output'] | Promise<CommandRoutes[Name]['output']>,
): Route {
  return jsonRoute('POST', commandPath(name), run);
}

/** One review, from the first page that opens it until every page has stored what it holds. It ends only once. */
export class PendingReview {
  readonly routes: Route[];
  /** Rejects if the decision could not be delivered. */
  readonly ended: Promise<Ending>;

  readonly #events = new EventEmitter();
  readonly #deliver: (decision: PlanDecision) => Promise<void>;
  #isOver = false;
  #openPages = 0;
  #abandonment: NodeJS.Timeout | undefined;

  constructor(plan: ReviewedPlan, deliver: (decision: PlanDecision) => Promise<void>) {
    this.#deliver = deliver;
    this.ended = once(this.#events, 'end').then(([ending]) => ending as Ending);
    this.routes = [
      route('plan', () => plan),
      route('ending', ({ signal }) => this.#attend(signal)),
      route('decide', (request) => this.#decide(request)),
      route('close', () => {
        this.end('closed');
        return {};
      }),
      route('leave', () => {
        this.#pageLeft();
        return {};
      }),
    ];
  }

  /** Does nothing if the review is over. */
  end(ending: 'closed' | 'stopped'): void {
    if (this.#claim()) this.#events.emit('end', ending);
  }

  /** After the end, pages still record the round and store or clear the draft. */
  async pagesLeft(): Promise<void> {
    if (this.#openPages <= 0) return;
    await once(this.#events, 'empty', { signal: AbortSignal.timeout(LEAVE_GRACE_MS) }).catch(() => undefined);
  }

  #claim(): boolean {
    if (this.#isOver) return false;
    clearTimeout(this.#abandonment);
    return (this.#isOver = true);
  }

  async #decide(request: Request): Promise<object> {
    const { verdict, decision } = validate(decisionInput, await readJson(request, MAX_FEEDBACK_BYTES));
    if (!this.#claim())
      throw new KitError('AGENT_UNREACHABLE', 'This review has already ended.', { params: { reason: 'review-ended' } });
    try {
      await this.#deliver(decision);
    } catch (error) {
      // The page hears of the failure, so it keeps the draft.
      this.#events.emit('error', error);
      throw error;
    }
    this.#events.emit('end', verdict);
    return {};
  }

  async #attend(connected: AbortSignal): Promise<{ ending: Ending }> {
    connected.throwIfAborted();
    clearTimeout(this.#abandonment);
    this.#openPages++;
    const onGone = (): void => this.#pageLeft();
    connected.addEventListener('abort', onGone);
    const ending = await this.ended.catch((): Ending => 'stopped');
    // From here the page counts as open until it calls `leave`.
    connected.removeEventListener('abort', onGone);
    return { ending };
  }

  #pageLeft(): void {
    if (--this.#openPages > 0) return;
    if (this.#isOver) this.#events.emit('empty');
    else this.#abandonment = setTimeout(() => this.end('closed'), RELOAD_GRACE_MS);
  }
}
