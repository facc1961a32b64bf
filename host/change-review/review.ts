import pMap from 'p-map';
import {
  versionOf,
  type ChangeLocation,
  type ChangeScope,
  type ChangeSet,
  type RevertRequest,
} from '../contract/change-review/index.js';
import type { RestoreReceipt } from '../contract/checkpoints/restores.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { isSameState } from '../contract/checkpoints/states.js';
import { KitError } from '../contract/errors.js';
import { inQuotes } from '../contract/quote.js';
import type { FeedbackService } from '../feedback/index.js';
import type { Sessions } from '../sessions/index.js';
import { ChangeReader, type NetChanges } from './change-reader.js';
import { findQuote } from './find-quote.js';
import { FEW_AT_A_TIME, StoredLines } from './lines/index.js';
import type { NetChange } from './net-change.js';
import { followingReverts, stateWith, wholeRevert, wordRevert } from './reverts.js';
import { includesTurn, Scopes } from './scopes.js';

export interface ReviewOptions {
  sessions: Sessions;
  feedback: FeedbackService;
  checkpoints: CheckpointService;
}

interface Scoped {
  sessionId: string;
  scope: ChangeScope;
}

/** Reads, searches and reverts a session's changes. */
export class ChangeReview {
  readonly #options: ReviewOptions;
  readonly #lines: StoredLines;
  readonly #reader: ChangeReader;

  constructor(options: ReviewOptions) {
    const { history } = options.checkpoints;
    this.#options = options;
    this.#lines = new StoredLines(history);
    this.#reader = new ChangeReader(history, this.#lines);
  }

  /** As the agent made them, whatever was reverted since. */
  async madeIn(sessionId: string, turn: number): Promise<ChangeSet> {
    const changes = await this.#reader.netChanges(sessionId, { from: { turn }, through: turn });
    return this.#reader.changeSet(sessionId, changes);
  }

  async changes(scoped: Scoped): Promise<ChangeSet> {
    const { changes, shown } = await this.#open(scoped);
    return this.#reader.changeSet(scoped.sessionId, changes, shown);
  }

  /** In the turn's files as the panel shows them, so after any revert. */
  async findQuote(sessionId: string, turn: number, quote: string): Promise<ChangeLocation | undefined> {
    const turns = await this.#options.checkpoints.history.turnsOf(sessionId);
    if (!turns.some((known) => known.turn === turn && known.changed)) return undefined;
    const { changes, shown } = await this.#open({ sessionId, scope: turn });
    return findQuote(this.#lines, sessionId, await pMap(changes.files, shown, FEW_AT_A_TIME), quote);
  }

  async revert(request: RevertRequest): Promise<RestoreReceipt> {
    const { sessionId, path, version, hunks } = request;
    const { changes, shown } = await this.#open(request);
    const made = changes.files.find((file) => file.path === path);
    const change = made && (await shown(made));
    if (!change || change.isReverted || versionOf(change) !== version)
      throw new KitError('CHANGE_STALE', `The change to ${inQuotes(path)} is no longer the one that was shown.`, {
        params: { reason: 'change-stale', path },
      });

    const { before, after, formerPath } = change;
    const wanted = hunks && stateWith(change, await this.#lines.withoutHunks(sessionId, before, after, hunks));
    if (wanted && isSameState(wanted, after))
      throw new KitError('INVALID_INPUT', 'Invalid request: these hunks change nothing.');
    const isWhole = !wanted || (formerPath === undefined && isSameState(wanted, before));
    const reverts = isWhole ? wholeRevert(change, changes.folders) : [{ path, expected: after, wanted }];
    return this.#options.checkpoints.restorer.revert(
      sessionId,
      reverts,
      wordRevert(change, isWhole ? undefined : hunks),
    );
  }

  async pin({ sessionId, scope }: Scoped): Promise<void> {
    const { sessions, feedback, checkpoints } = this.#options;
    const { history } = checkpoints;
    const range = new Scopes(sessionId, await sessions.read(sessionId), feedback).rangeOf(scope);
    const turns = (await history.turnsOf(sessionId)).filter(
      ({ turn, changed }) => changed && includesTurn(range, turn),
    );
    await history.pin(
      sessionId,
      turns.map(({ turn }) => turn),
    );
  }

  async close(): Promise<void> {
    await this.#lines.close();
  }

  async #open({
    sessionId,
    scope,
  }: Scoped): Promise<{ changes: NetChanges; shown: (change: NetChange) => Promise<NetChange> }> {
    const { sessions, feedback, checkpoints } = this.#options;
    const conversation = await sessions.read(sessionId);
    const changes = await this.#reader.netChanges(
      sessionId,
      new Scopes(sessionId, conversation, feedback).rangeOf(scope),
    );
    const reverts = checkpoints.restorer.revertsOf(sessionId);
    return { changes, shown: followingReverts(reverts, conversation, this.#reader.mergeIn(sessionId)) };
  }
}
