import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { BranchRequest, BranchResult, ModelChoice } from '../contract/branches/index.js';
import { KitError, messageOf } from '../contract/errors.js';
import type { Sessions } from '../sessions/index.js';
import type { AgentPort, Image } from '../sessions/ports.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { cutAt, effectsOf, type Cut } from './cut.js';
import type { Lineage } from './lineage.js';
import type { BranchPort } from './port.js';
import { branchTitle, diskNote } from './wording.js';

/** How far an intent has come. */
const progress = v.object({
  childId: v.optional(v.string()),
  /** Names the content of the last attempt to send. */
  requestId: v.optional(v.string()),
});
type Progress = v.InferOutput<typeof progress>;

export interface BrancherOptions {
  storage: Storage;
  sessions: Sessions;
  lineage: Lineage;
  runtime: BranchPort;
  agent: AgentPort | undefined;
}

/** Runs a step of the runtime's, and names it if it fails. */
export async function step<Result>(failure: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    throw cause instanceof KitError
      ? cause
      : new KitError('BRANCH_FAILED', `${failure}: ${messageOf(cause)}`, { cause });
  }
}

/** Makes branches. An intent that failed part-way goes on with the session it already made. */
export class Brancher {
  readonly #options: BrancherOptions;
  readonly #intents: RecordStore<Progress>;
  /** Progress that could not be saved. */
  readonly #unsaved = new Map<string, Progress>();
  /** One at a time: repeats of an intent must not overlap, and a branch takes only a moment. */
  readonly #turns = new Turns();

  constructor(options: BrancherOptions) {
    this.#options = options;
    this.#intents = new RecordStore(options.storage, { name: 'branch-intents', version: 1, schema: progress });
  }

  create(request: BranchRequest): Promise<BranchResult> {
    return this.#turns.take('all', () => this.#create(request));
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  async #create(request: BranchRequest): Promise<BranchResult> {
    const { sessions, lineage, runtime, agent } = this.#options;
    const { sessionId: sourceId, text } = request;
    const key = JSON.stringify([sourceId, request.messageId, request.intent]);
    const content = JSON.stringify([key, text, request.images, request.model]);
    const requestId = createHash('sha256').update(content).digest('hex').slice(0, 32);

    // Written first, so that a disk that cannot remember the child stops it from being made.
    const known = this.#unsaved.get(key) ?? (await this.#intents.update(key, (stored) => stored ?? {}));
    const cut = cutAt(await sessions.read(sourceId), request);
    const earlier = await this.#earlierChild(known, cut);
    if (earlier?.wasSent && known.requestId === requestId) return { sessionId: earlier.id };

    const model = request.model ?? (await step("The session's model is unknown", runtime.currentModel(sourceId)));
    if (request.model)
      await step(`The branch could not use the model ${request.model.model}`, runtime.checkModel(request.model));
    const images = await this.#readImages(request, cut, model);
    if (text.trim() === '' && images.length === 0) throw new KitError('BRANCH_EMPTY', 'The message is empty.');

    const childId = earlier?.isUnused
      ? earlier.id
      : await step('The session could not be forked', runtime.fork(sourceId, cut.lastKept?.endSeq));
    await this.#remember(key, { childId, requestId });

    const effects = effectsOf(cut.dropped, lineage.toldSince(sourceId, cut.turn.number));
    const number = await lineage.record({ id: childId, parentId: sourceId, turn: cut.turn.number }, effects);
    await sessions.announceBranch(sourceId, childId, cut.lastKept);
    await this.#giveTitle(childId, sourceId, number);

    const held = await step('The branch could not be prepared', runtime.prepare(childId, sourceId, cut.inPlanMode));
    if (model) await step(`The branch could not use the model ${model.model}`, runtime.selectModel(childId, model));
    const note = diskNote(effects, sessions.isRunning(sourceId));
    if (note) agent?.tell(childId, note);
    if (held) return { sessionId: childId, held };

    const prompt = { requestId, text, images, timeZone: cut.message.timeZone };
    await step('The branch did not take the message', runtime.send(childId, prompt));
    return { sessionId: childId };
  }

  /** The session that an earlier attempt made, unless it has been deleted since. */
  async #earlierChild(
    { childId: id, requestId = '' }: Progress,
    cut: Cut,
  ): Promise<{ id: string; wasSent: boolean; isUnused: boolean } | undefined> {
    const { sessions, runtime } = this.#options;
    if (id === undefined || !(await sessions.existing([id])).has(id)) return undefined;
    const wasSent = await runtime.hasReceived(id, requestId);
    return { id, wasSent, isUnused: !wasSent && (await sessions.find(id))?.turns.length === cut.turn.index };
  }

  async #remember(key: string, made: Progress): Promise<void> {
    this.#unsaved.set(key, made);
    await this.#intents.update(key, () => made);
    this.#unsaved.delete(key);
  }

  async #readImages(request: BranchRequest, cut: Cut, model: ModelChoice | undefined): Promise<Image[]> {
    const { runtime } = this.#options;
    const all = cut.resent.flatMap(({ images }) => images);
    const kept = [...new Set(request.images)].map((index) => {
      const image = all[index];
      if (!image) throw new KitError('INVALID_INPUT', `Invalid request: the message has no image ${index}.`);
      return image;
    });
    // A model that the source already uses has coped with its history.
    const hasImages = kept.length > 0 || (request.model !== undefined && cut.keepsImages);
    if (model && hasImages && !(await step(`The model ${model.model} is unknown`, runtime.acceptsImages(model)))) {
      const advice =
        kept.length > 0 ? 'Remove them or choose another model.' : 'Earlier turns hold some, so choose another model.';
      throw new KitError('BRANCH_IMAGE_REFUSED', `${model.model} cannot read images. ${advice}`);
    }
    return Promise.all(
      kept.map((image) => step(`The image ${image.name} could not be read`, runtime.readImage(image))),
    );
  }

  /** A branch without its number is still worth having, so a failure is only reported. */
  async #giveTitle(childId: string, sourceId: string, number: number): Promise<void> {
    const { storage, lineage, runtime } = this.#options;
    try {
      const title = await this.#options.sessions.titleOf(sourceId);
      const isSourceBranch = lineage.familyOf(sourceId).rootId !== sourceId;
      if (title) await runtime.rename(childId, branchTitle(title, isSourceBranch, number));
    } catch (error) {
      storage.report(`The branch ${childId} was not given a title: ${messageOf(error)}`);
    }
  }
}
