import type { ReactiveElement } from 'lit';
import {
  versionOf,
  type ChangedFile,
  type ChangeScope,
  type ChangeSet,
  type ChangeSummary,
  type HunkRange,
} from '../../../../host/contract/change-review/index.js';
import type { FileContent } from '../../../../host/contract/checkpoints/states.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { MessageSubject } from '../../../feedback/message-subject.js';
import type { Delivery, DraftHome, Progress } from '../../../feedback/subject.js';
import type { Failure } from '../../../foundation/failure.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { noHost } from '../../../foundation/no-host.js';
import { QueryController } from '../../../foundation/query-controller.js';
import type { ChangeSource, SourceProperties } from './change-source.js';
import { Contents } from './contents.js';
import { Renames, type Rename } from './renames.js';

type Changes = QueryController<'change-review/changes'>;

/** A session has one draft and one series of rounds for its changes, whichever turns are on screen. */
const SUBJECT_ID = 'session';

/** An attribute gives a turn's number as text. */
export function scopeOf({ scope }: Pick<SourceProperties, 'scope'>): ChangeScope {
  const given = String((scope as ChangeScope | null | undefined) ?? '');
  if (given === '') return 'session';
  return /^\d+$/.test(given) ? Number(given) : scope;
}

function isUnderWay(progress: Progress | undefined): boolean {
  return progress?.state === 'queued' || progress?.state === 'working';
}

/** A session's changes, as the host's checkpoints hold them. */
export class HostChanges implements ChangeSource {
  contents: Contents;

  readonly #shown: Changes;
  readonly #whole: Changes;
  readonly #recent: Changes;
  readonly #summary: QueryController<'change-review'>;
  readonly #message: MessageSubject;
  #renames: Renames;
  #followed: { sessionId: string; client: HostClient | undefined } = { sessionId: '', client: undefined };
  /** The whole session may be far larger than what is on screen, so it waits for the first screen. */
  #needsWhole = false;
  /** The rounds whose turn is not yet in the changes that were read, by their delivery. */
  readonly #awaited = new Map<string | undefined, 'turn' | 'changes'>();
  readonly #pinned = new WeakSet<ChangeSet>();

  constructor(private readonly host: ReactiveElement & SourceProperties) {
    const read = (scope: () => ChangeScope | false): Changes =>
      new QueryController(host, 'change-review/changes', {
        input: () => {
          const wanted = scope();
          return this.id && wanted !== false ? { sessionId: this.id, scope: wanted } : undefined;
        },
      });
    this.#shown = read(() => scopeOf(host));
    this.#whole = read(() => (this.#needsWhole || scopeOf(host) === 'session') && 'session');
    this.#recent = read(() => this.#needsWhole && this.rounds.length > 0 && 'since-review');
    this.#summary = new QueryController(host, 'change-review', {
      input: () => (this.id && this.#needsWhole ? { sessionId: this.id } : undefined),
    });
    this.#message = new MessageSubject(host, 'changes');
    this.contents = this.#openContents();
    this.#renames = this.#openRenames();
  }

  get id(): string {
    return (!this.host.files && this.host.sessionId) || '';
  }

  get shown(): ChangeSet | undefined {
    return this.#shown.value;
  }

  get whole(): ChangeSet | undefined {
    return this.#whole.value;
  }

  get recent(): ChangeSet | undefined {
    return this.#recent.value;
  }

  get renames(): readonly Rename[] {
    return this.#renames.all;
  }

  get summary(): ChangeSummary | undefined {
    return this.#summary.value;
  }

  get isLoading(): boolean {
    return this.#shown.isLoading;
  }

  get failure(): Failure | undefined {
    return this.#shown.failure;
  }

  get roundsFailure(): Failure | undefined {
    return this.#message.failure ?? (this.rounds.length > 0 ? this.#whole.failure : undefined);
  }

  get draftHome(): DraftHome {
    return this.#message.draftHome;
  }

  get delivery(): Delivery {
    return this.#message.delivery;
  }

  get rounds(): readonly Round[] {
    return this.#message.rounds;
  }

  get wasWithdrawn(): boolean {
    return this.#message.wasWithdrawn;
  }

  /** Runs before each render. */
  follow(versionId: string, isPastFirstScreen: boolean): void {
    const { id: sessionId } = this;
    const { client } = this.#shown;
    if (sessionId !== this.#followed.sessionId || client !== this.#followed.client) {
      this.#followed = { sessionId, client };
      this.#needsWhole = false;
      this.#awaited.clear();
      this.contents = this.#openContents();
      this.#renames = this.#openRenames();
    }
    this.#needsWhole ||= isPastFirstScreen;
    this.#message.follow(sessionId ? { sessionId, id: SUBJECT_ID, snapshot: versionId } : undefined);
    for (const round of this.rounds) this.#followRound(round);
  }

  /** For when a file that has comments seems to be gone. */
  readRenames(): void {
    this.#renames.read(this.summary?.turns.map(({ turn }) => turn) ?? []);
  }

  progressOf(round: Round): Progress | undefined {
    return this.#message.progressOf(round);
  }

  isWaiting(round: Round): boolean {
    if (this.progressOf(round)) return this.#awaited.has(round.decisionId);
    // The runtime cannot tell, so the first change after it stands for the agent's turn.
    return round === this.rounds.at(-1) && !this.recent?.files.length;
  }

  answerTo(commentId: string): string | undefined {
    return this.#message.answerTo(commentId);
  }

  async settled(): Promise<void> {
    await Promise.all([this.#shown.settled(), this.#message.loaded]);
    await Promise.all([this.#whole, this.#recent, this.#summary].map((query) => query.settled()));
    await this.host.updateComplete;
    await this.#renames.settled;
  }

  async refresh(): Promise<void> {
    this.#needsWhole = true;
    this.contents.retry();
    await this.host.updateComplete;
    await Promise.all([this.#shown.refresh(), this.#message.refreshRounds()]);
    await this.settled();
  }

  pin(): void {
    const { shown } = this;
    if (!shown || this.#pinned.has(shown)) return;
    this.#pinned.add(shown);
    // The next comment tries again. Without the pin, a comment is still found by its quote.
    this.#shown.client
      ?.post('change-review/pin', { sessionId: this.id, scope: scopeOf(this.host) })
      .catch(() => this.#pinned.delete(shown));
  }

  async revert(file: ChangedFile, hunks?: HunkRange[]): Promise<void> {
    const request = { sessionId: this.id, scope: scopeOf(this.host), path: file.path, version: versionOf(file) };
    await this.#shown.send('change-review/revert', { ...request, ...(hunks && { hunks }) });
  }

  async undoRevert({ restoreIds }: ChangedFile): Promise<void> {
    const restoreId = restoreIds?.at(-1);
    if (restoreId !== undefined) await this.#shown.send('checkpoints/undo', { restoreId });
  }

  /** The end of a turn may be heard of before its changes, when every comment would look ignored. */
  #followRound(round: Round): void {
    const { decisionId } = round;
    if (isUnderWay(this.progressOf(round))) this.#awaited.set(decisionId, 'turn');
    else if (this.#awaited.get(decisionId) === 'turn') {
      this.#awaited.set(decisionId, 'changes');
      void this.#shown.refresh().then(() => {
        this.#awaited.delete(decisionId);
        this.host.requestUpdate();
      });
    }
  }

  /** Gives the host of the session that is followed now, also once the panel has moved on. */
  #connect(): () => { sessionId: string; client: HostClient } {
    const { sessionId, client } = this.#followed;
    return () => {
      if (!client) throw noHost();
      return { sessionId, client };
    };
  }

  #openContents(): Contents {
    const connection = this.#connect();
    const fetchContent = async (hash: string): Promise<FileContent> => {
      const { sessionId, client } = connection();
      return (await client.get('checkpoints/content', { sessionId, hash })).content;
    };
    return new Contents(fetchContent, () => this.host.requestUpdate());
  }

  #openRenames(): Renames {
    const connection = this.#connect();
    const filesOf = async (scope: number): Promise<ChangedFile[]> => {
      const { sessionId, client } = connection();
      return (await client.get('change-review/changes', { sessionId, scope })).files;
    };
    return new Renames(filesOf, () => this.host.requestUpdate());
  }
}
