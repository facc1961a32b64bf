import { EventEmitter, once } from 'node:events';
import * as v from 'valibot';
import type { PlanDecision, Verdict } from '../../../host/contract/plans/decision.js';
import { KitError } from '../../../host/contract/errors.js';
import { MAX_FEEDBACK_BYTES } from '../../../host/contract/limits.js';
import { queryOf, readJson, validate } from '../../../host/http/input.js';
import { jsonRoute, type Route } from '../../../host/http/route.js';
import {
  commandPath,
  type CommandReads,
  type CommandWrites,
  type Ending,
  type ReviewedPlan,
} from '../page/protocol.js';
import { decisionSchema } from './decision-schema.js';
import { OpenPages } from './open-pages.js';

/** A frozen tab never says that it has stored everything. */
const LEAVE_GRACE_MS = 5000;
/** If the connection drops just after a decision has arrived, its page has yet to record the round and clear the draft. */
const DECIDER_GRACE_MS = 45_000;

const pageInput = v.object({ page: v.string() });
const decisionInput = v.object({ verdict: v.picklist(['accept', 'revise']), decision: decisionSchema });

export type Deliver = (decision: PlanDecision, verdict: Verdict) => Promise<void>;

function read<Name extends keyof CommandReads>(
  name: Name,
  run: (page: string, request: Request) => CommandReads[Name] | Promise<CommandReads[Name]>,
): Route {
  return jsonRoute('GET', commandPath(name), (request) => run(validate(pageInput, queryOf(request)).page, request));
}

function write(name: keyof CommandWrites, run: (page: string, input: unknown) => unknown): Route {
  return jsonRoute('POST', commandPath(name), async (request) => {
    const input = await readJson(request, MAX_FEEDBACK_BYTES);
    await run(validate(pageInput, input).page, input);
    return {};
  });
}

/** One review, from the first page that opens it until every page has stored what it holds. It ends only once. */
export class PendingReview {
  readonly routes: Route[];
  /** Rejects if the decision could not be delivered. */
  readonly ended: Promise<Ending>;
  readonly pages = new OpenPages(() => this.#onPageLeft());

  readonly #events = new EventEmitter();
  readonly #deliver: Deliver;
  #isOver = false;
  #decided: { page: string; delivery: Promise<void> } | undefined;
  #isHurried = false;

  constructor(plan: ReviewedPlan, deliver: Deliver) {
    this.#deliver = deliver;
    this.ended = once(this.#events, 'end').then(([ending]) => ending as Ending);
    this.routes = [
      read('plan', (page) => {
        this.pages.heardFrom(page);
        return plan;
      }),
      read('ending', async (page, { signal }) => {
        this.pages.hold(page, signal);
        return { ending: await this.ended.catch((): Ending => 'stopped') };
      }),
      write('decide', (page, input) => this.#decide(page, input)),
      write('close', () => this.end('closed')),
      write('unload', (page) => this.pages.unloaded(page)),
      write('leave', (page) => this.pages.remove(page)),
    ];
  }

  /** If the review is over, a stop only shortens the wait for its pages. */
  end(ending: 'closed' | 'stopped'): void {
    if (ending === 'stopped') this.#isHurried = true;
    if (this.#claim()) this.#events.emit('end', ending);
    this.#events.emit('change');
  }

  /** After the end, pages still record the round and store or clear the draft. */
  async pagesLeft(): Promise<void> {
    const isDeciderAwaited = (): boolean => !this.#isHurried && !!this.#decided && this.pages.has(this.#decided.page);
    await Promise.all([
      this.#waitWhile(() => !this.pages.isEmpty, LEAVE_GRACE_MS),
      this.#waitWhile(isDeciderAwaited, DECIDER_GRACE_MS),
    ]);
  }

  async #waitWhile(holds: () => boolean, limitMs: number): Promise<void> {
    const signal = AbortSignal.timeout(limitMs);
    while (holds() && !signal.aborted) await once(this.#events, 'change', { signal }).catch(() => undefined);
  }

  #claim(): boolean {
    const wasOpen = !this.#isOver;
    this.#isOver = true;
    return wasOpen;
  }

  async #decide(page: string, input: unknown): Promise<void> {
    const { verdict, decision } = validate(decisionInput, input);
    // A page that did not hear the reply sends its decision again.
    if (this.#decided?.page === page) return this.#decided.delivery;
    if (!this.#claim())
      throw new KitError('AGENT_UNREACHABLE', 'This review has already ended.', { params: { reason: 'review-ended' } });
    this.#decided = { page, delivery: this.#deliver(decision, verdict) };
    try {
      await this.#decided.delivery;
    } catch (error) {
      // The page hears of the failure, so it keeps the draft.
      this.#events.emit('error', error);
      throw error;
    }
    this.#events.emit('end', verdict);
  }

  #onPageLeft(): void {
    if (this.pages.isEmpty) this.end('closed');
    else this.#events.emit('change');
  }
}
