import { createHash } from 'node:crypto';
import type { BranchRequest, BranchResult } from '../contract/branches/index.js';
import type { RestoreReceipt } from '../contract/checkpoints/restores.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { KitError, messageOf } from '../contract/errors.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Sessions } from '../sessions/index.js';
import type { AgentPort } from '../sessions/ports.js';
import type { Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { activityOf } from './activity.js';
import { answersOf } from './answers.js';
import { commandOf, composerText, isUntyped } from './causes.js';
import { checkChoice, checkMessage, place, type Outgoing, type Placed } from './checks.js';
import { Intents, keyOf, type Intent, type Progress } from './intents.js';
import type { LeftoverReader, Leftovers } from './leftovers.js';
import type { Lineage, Told } from './lineage.js';
import type { BranchPort, Hold } from './port.js';
import { step } from './step.js';
import { answersNote, APPROVAL_NOTE, branchTitle, diskNote } from './wording.js';

export interface BrancherOptions {
  storage: Storage;
  sessions: Sessions;
  lineage: Lineage;
  leftovers: LeftoverReader;
  checkpoints: CheckpointService;
  runtime: BranchPort;
  agent: AgentPort | undefined;
}

/** A request that has passed its checks. */
interface Attempt extends Placed, Outgoing {
  requestId: string;
  /** The restore that was made for it. */
  receipt: RestoreReceipt | undefined;
}

/** Names a request's content. The files are left out, since they are restored once whatever a repeat asks for. */
function requestIdOf(request: BranchRequest): string {
  const { text, images, model, approval, carriesAnswers } = request;
  const options = approval !== undefined || carriesAnswers ? [approval, carriesAnswers] : [];
  const content = JSON.stringify([keyOf(request), text, images, model, ...options]);
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

/** Makes branches. An intent that failed part-way goes on with the restore and the session that it already made. */
export class Brancher {
  readonly #options: BrancherOptions;
  readonly #intents: Intents;
  /** One at a time: repeats of an intent must not overlap, and choosing a model changes the default for a moment. */
  readonly #turns = new Turns();

  constructor(options: BrancherOptions) {
    this.#options = options;
    this.#intents = new Intents(options.storage);
  }

  create(request: BranchRequest): Promise<BranchResult> {
    return this.#turns.take('all', () => this.#create(request));
  }

  /** The restore that an intent has made, unless it has been undone. Waits for an attempt that is under way. */
  restoreOf(intent: Intent): Promise<RestoreReceipt | undefined> {
    return this.#turns.take('all', () => this.#standing(this.#intents.read(intent)?.restoreId));
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  async #create(request: BranchRequest): Promise<BranchResult> {
    const { sessions, checkpoints, runtime } = this.#options;
    const { approval } = request;
    const requestId = requestIdOf(request);
    const known = await this.#intents.begin(request);
    const placed = place(request, await sessions.read(request.sessionId), runtime);
    const earlier = await this.#earlierChild(known, placed);
    if (earlier?.wasSent && known.requestId === requestId) return { sessionId: earlier.id };

    const outgoing = await checkMessage(placed, runtime);
    // The restore of a branch that has run is that branch's.
    const made = earlier?.wasSent ? undefined : await this.#standing(known.restoreId);
    if (made && known.approval !== approval)
      throw new KitError('INVALID_INPUT', 'The files were restored for another starting point. Undo that first.', {
        params: { reason: 'restored-elsewhere' },
      });
    const choice = made ? undefined : await checkChoice(placed, checkpoints);
    const unusedId = earlier?.isUnused && known.approval === approval ? earlier.id : undefined;
    // A restore has its preview's id, so it is remembered before it begins.
    const progress = { requestId, approval, restoreId: made?.id ?? choice?.previewId };
    if (choice) await this.#intents.remember(request, { ...progress, childId: unusedId });
    const receipt = choice ? await checkpoints.restorer.restore(choice) : made;
    try {
      const childId = unusedId ?? (await step({ reason: 'not-forked' }, this.#fork(placed)));
      await this.#intents.remember(request, { ...progress, childId });
      return { sessionId: childId, ...(await this.#start(childId, { ...placed, ...outgoing, requestId, receipt })) };
    } catch (cause) {
      if (!receipt) throw cause;
      const code = cause instanceof KitError ? cause.code : 'BRANCH_FAILED';
      throw new KitError(code, `${messageOf(cause)} (The files were restored first, by the restore ${receipt.id}.)`, {
        cause,
        params: { reason: 'restored-first' },
      });
    }
  }

  async #standing(restoreId: string | undefined): Promise<RestoreReceipt | undefined> {
    const receipt = restoreId === undefined ? undefined : await this.#options.checkpoints.restorer.receiptOf(restoreId);
    return receipt?.isUndone ? undefined : receipt;
  }

  /** The session that an earlier attempt made, unless it has been deleted since. */
  async #earlierChild(
    { childId: id, requestId = '' }: Progress,
    { request, start }: Placed,
  ): Promise<{ id: string; wasSent: boolean; isUnused: boolean } | undefined> {
    const { sessions, runtime } = this.#options;
    if (id === undefined || !(await sessions.existing([id])).has(id)) return undefined;
    const wasSent =
      (await runtime.hasReceived(id, requestId)) || ((await runtime.commands?.hasRun(id, request.sessionId)) ?? false);
    const inherited = (start.dropped[0]?.index ?? 0) + (start.moment.seq === undefined ? 0 : 1);
    return { id, wasSent, isUnused: !wasSent && (await sessions.find(id))?.turns.length === inherited };
  }

  async #fork({ request: { sessionId, approval }, cut }: Placed): Promise<string> {
    const { runtime } = this.#options;
    if (approval !== undefined && runtime.forkAtApproval) return runtime.forkAtApproval(sessionId, approval);
    return runtime.fork(sessionId, cut.lastKept?.endSeq, commandOf(cut.resent));
  }

  /** Makes a fork the branch that was asked for, and sends it the message unless it must wait. */
  async #start(childId: string, attempt: Attempt): Promise<Hold | undefined> {
    const { sessions, lineage, leftovers, checkpoints, runtime, agent } = this.#options;
    const { request, conversation, cut, start, model, receipt } = attempt;
    const sourceId = request.sessionId;
    const isAtApproval = request.approval !== undefined;

    const left = await leftovers.of(sourceId, conversation, start);
    const told = this.#toldOf(attempt, left);
    const number = await lineage.record(
      { id: childId, parentId: sourceId, turn: start.moment.turn },
      { ...told, isFromApproval: isAtApproval },
    );
    const lastShared = isAtApproval ? (await sessions.read(childId)).turns.at(-1) : cut.lastKept;
    await sessions.announceBranch(sourceId, childId, lastShared);
    await this.#giveTitle(childId, sourceId, number);

    const replaced = isAtApproval ? undefined : commandOf(cut.resent);
    const held = await step({ reason: 'not-prepared' }, runtime.prepare(childId, sourceId, start.inPlanMode, replaced));
    if (model) await step({ reason: 'unusable-model', model: model.model }, runtime.selectModel(childId, model));
    if (receipt) await checkpoints.restorer.handOver(receipt.id, childId);
    const notes = [
      diskNote(left, activityOf(sessions, runtime, sourceId)),
      answersNote(told.answers ?? []),
      told.followsApproval && APPROVAL_NOTE,
    ];
    for (const note of notes) if (note) agent?.tell(childId, note);
    return held ? { held } : step({ reason: 'not-taken' }, this.#send(childId, attempt));
  }

  #toldOf({ request, conversation, cut, receipt }: Attempt, { effects, wasRestored }: Leftovers): Told {
    const earlier = this.#options.lineage.toldSince(request.sessionId, cut.turn.number);
    const isAtApproval = request.approval !== undefined;
    return {
      leftBehind: effects,
      wasRestored,
      restore: receipt && { id: receipt.id, files: receipt.written.concat(receipt.removed) },
      // The history up to an approval holds the answers.
      answers: request.carriesAnswers && !isAtApproval ? answersOf(conversation, cut, earlier) : undefined,
      followsApproval:
        isAtApproval || earlier.some(({ turn, followsApproval }) => followsApproval && turn === cut.turn.number),
    };
  }

  /** Sends as the person did, or as the composer would send their new text. */
  async #send(
    childId: string,
    { request, conversation, cut, text, images, requestId }: Attempt,
  ): Promise<Hold | undefined> {
    const { runtime } = this.#options;
    const resent = request.approval === undefined ? cut.resent : [];
    const isUnchanged = resent.length === 1 && text === composerText(conversation, resent);
    if (runtime.repeat && isUnchanged && isUntyped(cut.message)) {
      await runtime.repeat(childId, request.sessionId, cut.message.id, requestId);
      return undefined;
    }
    const outcome = (await runtime.commands?.run(childId, { text, images }, commandOf(resent))) ?? 'no-command';
    if (outcome === 'no-command')
      await runtime.send(childId, { requestId, text, images, timeZone: cut.message.timeZone });
    return typeof outcome === 'string' ? undefined : outcome;
  }

  /** A branch without its number is still worth having, so a failure is only reported. */
  async #giveTitle(childId: string, sourceId: string, number: number): Promise<void> {
    const { storage, lineage, runtime } = this.#options;
    try {
      const title = await this.#options.sessions.titleOf(sourceId);
      const isSourceBranch = lineage.familyOf(sourceId).rootId !== sourceId;
      if (title) await runtime.rename(childId, branchTitle(title, isSourceBranch, number));
    } catch (error) {
      storage.report(
        problemOf({ en: `The branch ${childId} was not given a title`, zh: `未能为分支 ${childId} 设置标题` }, error),
      );
    }
  }
}
