import type { LoggedImage } from '../../../../host/sessions/log.js';
import type { Image } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';

interface Attachments {
  readImage(reference: unknown): Promise<{ ref: { mediaType: string }; data: Uint8Array }>;
}

export async function readImage(ctx: Context, { name, handle }: LoggedImage): Promise<Image> {
  const attachments = ctx.get('attachments') as Attachments | undefined;
  if (!attachments) throw new Error('this DSH has no attachments service');
  const { ref, data } = await attachments.readImage(handle);
  return { name, mediaType: ref.mediaType, data: Buffer.from(data).toString('base64') };
}
