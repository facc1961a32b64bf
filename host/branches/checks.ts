import type { BranchRequest, ModelChoice } from '../contract/branches/index.js';
import type { RestoreChoice } from '../contract/checkpoints/restores.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { KitError } from '../contract/errors.js';
import type { Conversation } from '../sessions/conversation.js';
import type { Image } from '../sessions/ports.js';
import { cutAt, startAt, type Cut, type Start } from './cut.js';
import type { BranchPort } from './port.js';
import { step } from './step.js';
import { GO_AHEAD } from './wording.js';

/** A request as it stands in the source's conversation. */
export interface Placed {
  request: BranchRequest;
  conversation: Conversation;
  cut: Cut;
  /** The cut, or the approval that the request names. */
  start: Start;
}

/** What the branch is to be sent, and on which model. */
export interface Outgoing {
  text: string;
  images: Image[];
  model: ModelChoice | undefined;
}

function invalid(problem: string): KitError {
  return new KitError('INVALID_INPUT', `Invalid request: ${problem}.`);
}

export function place(request: BranchRequest, conversation: Conversation, runtime: BranchPort): Placed {
  const cut = cutAt(conversation, request);
  if (request.approval === undefined) return { request, conversation, cut, start: cut };
  const approval = conversation.approvals.find(
    ({ seq }) => seq === request.approval && seq > cut.afterSeq && seq <= cut.throughSeq,
  );
  if (!approval || !runtime.forkAtApproval)
    throw invalid(`the turn has no approval at ${request.approval} to start from`);
  if (request.images.length > 0)
    throw invalid('a branch from an approval keeps the message, so no image is sent again');
  return { request, conversation, cut, start: startAt(conversation, approval) };
}

async function readImages(
  { request, cut, start }: Placed,
  model: ModelChoice | undefined,
  runtime: BranchPort,
): Promise<Image[]> {
  const all = cut.resent.flatMap(({ images }) => images);
  const kept = [...new Set(request.images)].map((index) => {
    const image = all[index];
    if (!image) throw invalid(`the message has no image ${index}`);
    return image;
  });
  // A model that the source already uses has coped with its history.
  const hasImages = kept.length > 0 || (request.model !== undefined && start.keepsImages);
  if (
    model &&
    hasImages &&
    !(await step({ reason: 'unknown-branch-model', model: model.model }, runtime.acceptsImages(model)))
  ) {
    const advice =
      kept.length > 0 ? 'Remove them or choose another model.' : 'Earlier turns hold some, so choose another model.';
    throw new KitError('BRANCH_IMAGE_REFUSED', `${model.model} cannot read images. ${advice}`, {
      params: { reason: kept.length > 0 ? 'remove-images' : 'earlier-images', model: model.model },
    });
  }
  return Promise.all(
    kept.map((image) => step({ reason: 'unreadable-image', name: image.name }, runtime.readImage(image))),
  );
}

/** Rejects a message that no branch could take. It changes nothing. */
export async function checkMessage(placed: Placed, runtime: BranchPort): Promise<Outgoing> {
  const { sessionId, text, approval, model: chosen } = placed.request;
  const model = chosen ?? (await step({ reason: 'unknown-session-model' }, runtime.currentModel(sessionId)));
  if (chosen) await step({ reason: 'unusable-model', model: chosen.model }, runtime.checkModel(chosen));
  const images = await readImages(placed, model, runtime);
  if (text.trim() !== '' || images.length > 0) return { text, images, model };
  if (approval === undefined) throw new KitError('BRANCH_EMPTY', 'The message is empty.');
  return { text: GO_AHEAD, images, model };
}

/** The files to restore, if any. Rejects a preview that is used up, or not of the place where the branch begins. */
export async function checkChoice(
  { request, start }: Placed,
  checkpoints: CheckpointService,
): Promise<RestoreChoice | undefined> {
  const choice = request.restore;
  if (!choice) return undefined;
  if (!checkpoints.isOn())
    throw new KitError('FEATURE_OFF', 'Checkpoints are off, so no files can be restored.', {
      params: { reason: 'needs-checkpoints' },
    });
  const target = checkpoints.restorer.targetOf(choice.previewId);
  if (!target || (await checkpoints.restorer.receiptOf(choice.previewId)))
    throw new KitError('RESTORE_STALE', 'The preview of the files has expired or been used. Ask for a new one.', {
      params: { reason: 'preview-expired' },
    });
  const { turn, seq } = start.moment;
  if (target.sessionId !== request.sessionId) throw invalid('the preview of the files is of another session');
  if (target.kind !== 'before' || target.turn !== turn || target.seq !== seq)
    throw invalid('the preview of the files is not of the moment where this branch begins');
  return choice.paths.length > 0 ? choice : undefined;
}
