import type { ColourRequest, FileColours } from '../render/colour-file.js';
import { MAX_HIGHLIGHT_LENGTH } from '../render/limits.js';
import { sharedWorker } from '../render/shared-worker.js';

/** A longer file is shown without colours, as is one that takes longer. */
export const MAX_COLOURED_LENGTH = 1_000_000;
const TIMEOUT_MS = 5000;

/** Colours a file in the shared Worker, or a short one here if there is no Worker. Call it in the Worker's turn. */
export async function coloursOf(request: ColourRequest): Promise<FileColours | undefined> {
  const reply = await sharedWorker.ask<FileColours>(request, TIMEOUT_MS);
  if (typeof reply === 'object') return reply.result;
  if (reply === 'late' || request.code.length > MAX_HIGHLIGHT_LENGTH) return undefined;
  const { colourFile } = await import('../render/colour-file.js');
  return colourFile(request);
}
