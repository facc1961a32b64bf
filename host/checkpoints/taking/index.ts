import { KitError } from '../../contract/errors.js';
import type { Turn } from '../../sessions/conversation.js';
import type { SessionNotice } from '../../sessions/index.js';
import { foldersOverlap, realFolder } from '../folders.js';
import { settlesWithin } from '../waiting.js';
import { Recorder, type RecorderOptions } from './recorder.js';

export interface TakerOptions extends RecorderOptions {
  /** The session's page should read again. */
  announce: (sessionId: string) => void;
  /** A turn has ended, and its "after" is saved. */
  onTurnSaved: (sessionId: string) => void;
}

export function couldChangeFiles({ toolUses }: Turn): boolean {
  return toolUses.some(({ effect }) => effect.kind !== 'none');
}

function busyError(root: string): KitError {
  return new KitError('RESTORE_BUSY', `An agent is at work in ${root}. Wait for it, or stop it.`);
}

/** Takes the checkpoints of every session. */
export class Taker {
  readonly #options: TakerOptions;
  /** Only sessions in which a turn was seen to start have one. */
  readonly #recorders = new Map<string, Recorder>();
  readonly #byCall = new WeakMap<object, Recorder>();
  readonly #warmings = new Map<string, NodeJS.Timeout>();
  readonly #disposers: ((() => void) | undefined)[];

  constructor(options: TakerOptions) {
    const { sessions, port, limits } = options;
    this.#options = options;
    sessions.onNotice((notice) => this.#follow(notice));
    this.#disposers = [
      sessions.gate.addWaiter({
        name: 'the checkpoint',
        maxWaitMs: limits.waitMs,
        afterDeadline: 'run',
        wait: async (call, signal) => {
          const recorder = this.#recorders.get(call.sessionId);
          const identity = call.identity ?? call;
          if (recorder) this.#byCall.set(identity, recorder);
          await recorder?.admit(identity, call.effect, signal);
          return undefined;
        },
      }),
      // A turn can go on with no checkpoint, but not among files that are half restored.
      sessions.gate.addWaiter({
        name: 'the restore of files',
        maxWaitMs: limits.waitMs,
        afterDeadline: 'refuse',
        wait: async (call) => {
          const root = this.#recorders.get(call.sessionId)?.root;
          if (root !== undefined) await options.camera.holdOn(root);
          return undefined;
        },
      }),
      port.followCalls({
        began: (call, isPassive) => this.#byCall.get(call)?.began(call, isPassive),
        beforeWrite: async (call, path) => this.#byCall.get(call)?.beforeWrite(call, path),
        ended: (call, hasFailed) => this.#byCall.get(call)?.ended(call, hasFailed),
      }),
      port.onBackgroundWork(() => {
        for (const recorder of this.#recorders.values()) if (!recorder.isAtRest) recorder.review();
      }),
      port.onAsking((sessionId, isAsking) => this.#recorders.get(sessionId)?.setAsking(isAsking)),
      port.onOpened((sessionId) => this.#warm(sessionId)),
      port.holdTurnEnds?.(async (sessionId) => {
        this.#recorders.get(sessionId)?.pause();
        await settlesWithin(this.saved(sessionId), limits.waitMs);
      }),
    ];
  }

  runningTurn(sessionId: string): number | undefined {
    return this.#recorders.get(sessionId)?.runningTurn;
  }

  /** Resolves once every "after" of the session that is under way is saved. */
  async saved(sessionId: string): Promise<void> {
    await this.#recorders.get(sessionId)?.stretches.saved;
  }

  async isBusy(root: string): Promise<boolean> {
    return this.#isBusyHere(root) || (await this.#options.activity.isBusyElsewhere(root));
  }

  async whileIdle<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
    const { camera } = this.#options;
    const busy = busyError(root);
    if (await this.isBusy(root)) throw busy;
    const recorders = this.#recordersIn(root);
    for (const recorder of recorders) recorder.suspend();
    try {
      do {
        await camera.holdOn(root);
        await Promise.all(this.#recordersIn(root).map(({ stretches }) => stretches.saved));
      } while (camera.holdOn(root));
      if (this.#isBusyHere(root)) throw busy;
      return await camera.holding(root, work);
    } finally {
      for (const recorder of recorders) recorder.resume();
    }
  }

  async requireIdleElsewhere(root: string): Promise<void> {
    if (await this.#options.activity.isBusyElsewhere(root)) throw busyError(root);
  }

  async close(): Promise<void> {
    for (const dispose of this.#disposers) dispose?.();
    for (const timer of this.#warmings.values()) clearTimeout(timer);
    await Promise.all([...this.#recorders.values()].map((recorder) => recorder.finish()));
  }

  #recordersIn(root: string): Recorder[] {
    return [...this.#recorders.values()].filter((each) => each.root !== undefined && foldersOverlap(root, each.root));
  }

  #isBusyHere(root: string): boolean {
    return this.#recordersIn(root).some((recorder) => recorder.isWorking());
  }

  async #follow({ type, sessionId, turn }: SessionNotice): Promise<void> {
    const recorder = this.#recorders.get(sessionId);
    if (type === 'turn-start') {
      const starting = recorder ?? new Recorder(sessionId, turn.number, this.#options);
      this.#recorders.set(sessionId, starting);
      starting.startTurn(turn.number);
    } else if (type === 'approval') {
      recorder?.approve();
    } else if ((type === 'turn-end' || type === 'idle') && recorder?.runningTurn !== undefined) {
      await this.#endTurn(sessionId, recorder, turn);
    }
  }

  async #endTurn(sessionId: string, recorder: Recorder, turn: Turn): Promise<void> {
    const { isOn, ledger, onTurnSaved } = this.#options;
    const { stretches } = recorder;
    recorder.endTurn();
    if (!isOn()) return;
    // Its log shows calls that never ran, and with no record they would read as changes that were missed.
    const needsRecord = couldChangeFiles(turn) && !stretches.isBlindIn(turn.number);
    if (needsRecord && !ledger.hasTurn(sessionId, turn.number)) stretches.noteTurn(turn.number);
    await stretches.saved;
    onTurnSaved(sessionId);
  }

  /** The first snapshot of a folder is the slow one, so it is taken while the person types. */
  #warm(sessionId: string): void {
    const { port, camera, limits, whyNot, announce } = this.#options;
    const warm = (): void => {
      this.#warmings.delete(sessionId);
      const folder = port.folderOf(sessionId);
      const root = folder.kind === 'local' ? realFolder(folder.directory) : undefined;
      if (root === undefined || whyNot() || camera.hasTried(root)) return;
      camera.take(root).catch(() => announce(sessionId));
    };
    clearTimeout(this.#warmings.get(sessionId));
    this.#warmings.set(sessionId, setTimeout(warm, limits.warmAfterMs).unref());
  }
}
