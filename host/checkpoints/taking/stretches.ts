import type { GapReason } from '../../contract/checkpoints/turns.js';
import { problemOf, type Problem } from '../../contract/wording/problems.js';
import type { Activity } from '../activity.js';
import { causeOf, NotTaken, type GapCause } from '../gaps.js';
import type { Blame, Ledger } from '../ledger.js';
import { settlesWithin } from '../waiting.js';
import type { Camera, Shot } from './camera.js';
import { Stretch, type StretchPlace } from './stretch.js';

/** A "before" is taken anew once that would cost the turn under this share of the time that has passed. */
const RETAKE_SHARE = 1 / 40;
const ALWAYS_RETAKE_MS = 10_000;

export interface StretchesOptions {
  ledger: Ledger;
  camera: Camera;
  activity: Activity;
  /** Why no stretch may begin now, in any folder. */
  whyNot: () => GapReason | undefined;
  report: (problem: Problem) => void;
}

function isFresh({ startedAt, endedAt }: Shot): boolean {
  return Date.now() - endedAt < Math.min((endedAt - startedAt) / RETAKE_SHARE, ALWAYS_RETAKE_MS);
}

/** One session's stretches. Each opens and closes at once, and its snapshots follow in order. */
export class Stretches {
  current: Stretch | undefined;
  /** Settles once every "after" asked for so far is saved. */
  saved: Promise<void> = Promise.resolve();
  /** Settles once nothing is under way. */
  queue: Promise<void> = Promise.resolve();
  readonly #sessionId: string;
  readonly #options: StretchesOptions;
  /** A snapshot for the next stretch to begin with. */
  #prepared: Shot | undefined;
  /** The turn that goes on with no checkpoint, and waits for none again. */
  #blindTurn: number | undefined;
  /** How many calls went ahead without waiting. No snapshot that was under way then is exact. */
  #overruns = 0;

  constructor(sessionId: string, options: StretchesOptions) {
    this.#sessionId = sessionId;
    this.#options = options;
  }

  isBlindIn(turn: number): boolean {
    return this.#blindTurn === turn;
  }

  /** Takes the next "before" now, while the model thinks. A failure shows when it is needed and tried again. */
  prepare(root: string, published: Promise<void>): void {
    const { camera, ledger } = this.#options;
    void this.#enqueue(async () => {
      this.#prepared = undefined;
      await published;
      await ledger.settle(this.#sessionId, true).catch(() => undefined);
      this.#prepared = await camera.take(root).catch(() => undefined);
    });
  }

  /** From here on the person may change files, so the next stretch takes its own "before". */
  forgetPrepared(): void {
    void this.#enqueue(() => void (this.#prepared = undefined));
  }

  /** `refusal` says why there is no `root`. `isSeamless` begins it with the "after" of the one just closed. */
  open(place: StretchPlace, options: { refusal?: GapReason | undefined; isSeamless: boolean }): Stretch {
    const stretch = new Stretch(place, this.#options.ledger);
    this.current = stretch;
    stretch.isBlind = this.isBlindIn(place.turn);
    if (stretch.isBlind) return stretch;
    stretch.ready = this.#enqueue(async () => {
      try {
        const before = await this.#before(place.root, options.refusal, options.isSeamless);
        if (!stretch.isBlind) await stretch.begin(before);
      } catch (error) {
        // One that closed with nothing run in it has missed nothing.
        if (stretch === this.current || stretch.needsAfter) this.#giveUp(stretch, causeOf(error));
      }
    });
    return stretch;
  }

  close(blame: Blame): void {
    const stretch = this.current;
    if (!stretch) return;
    this.current = undefined;
    const { activity, camera } = this.#options;
    const closedAt = Date.now();
    const overruns = this.#overruns;
    const ended = this.#enqueue(() =>
      stretch.end(async ({ store, startedAt }) => {
        const after = await camera.take(store.root);
        if (overruns !== this.#overruns) return { after: after.snapshot, doubt: 'no-after' };
        this.#prepared = after;
        const wasShared = await activity.wasShared(this.#sessionId, store.root, startedAt, closedAt);
        return wasShared ? { after: after.snapshot, doubt: 'overlap' } : { after: after.snapshot, ...blame };
      }),
    );
    if (stretch.needsAfter) this.#awaitToo(ended);
  }

  /** A call goes ahead although the stretch is not ready. */
  overrun(stretch: Stretch): void {
    this.#overruns++;
    this.#giveUp(stretch, { reason: 'too-slow' });
    if (this.current && this.current.place.turn === stretch.place.turn) this.current.isBlind = true;
  }

  /** Resolves once the file is saved as it is, or the time is up. Never rejects. */
  name(path: string, maxWaitMs: number): Promise<void> {
    const stretch = this.current;
    if (!stretch || stretch.isBlind) return Promise.resolve();
    const known = stretch.named.get(path);
    if (known) return known;
    let isInTime = true;
    const saving = this.#enqueue(() => stretch.saveFirst(path, () => isInTime));
    const waited = settlesWithin(saving, maxWaitMs).then(() => void (isInTime = false));
    stretch.named.set(path, waited);
    return waited;
  }

  noteTurn(turn: number): void {
    this.#awaitToo(this.#reporting(this.#options.ledger.noteTurn(this.#sessionId, turn)));
  }

  async #before(root: string | undefined, refusal: GapReason | undefined, isSeamless: boolean): Promise<Shot> {
    const prepared = this.#prepared;
    this.#prepared = undefined;
    const reason = this.#options.whyNot() ?? refusal;
    if (reason || root === undefined) throw new NotTaken(reason ?? 'no-folder');
    const isUsable = prepared?.store.root === root && (isSeamless || isFresh(prepared));
    return prepared && isUsable ? prepared : this.#options.camera.take(root);
  }

  #giveUp(stretch: Stretch, cause: GapCause): void {
    if (stretch.isBlind) return;
    stretch.isBlind = true;
    this.#blindTurn = stretch.place.turn;
    this.#awaitToo(this.#reporting(this.#noteGap(stretch.place.turn, cause)));
  }

  async #noteGap(turn: number, cause: GapCause): Promise<void> {
    const { ledger } = this.#options;
    // A turn with no record reads as not taken, so nothing need be written while the feature is off.
    if (cause.reason === 'not-taken' && !ledger.hasTurn(this.#sessionId, turn)) return;
    await ledger.noteGap(this.#sessionId, turn, cause);
  }

  #awaitToo(work: Promise<void>): void {
    this.saved = this.saved.then(() => work);
  }

  #enqueue(work: () => Promise<void> | void): Promise<void> {
    this.queue = this.#reporting(this.queue.then(work));
    return this.queue;
  }

  #reporting(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) =>
      this.#options.report(problemOf({ en: 'A checkpoint was not saved', zh: '有一个检查点未能保存' }, error)),
    );
  }
}
