import type { ReactiveController, ReactiveElement } from 'lit';
import { withoutMark } from '../../../host/contract/change-review/lines.js';
import { nextFrame } from '../../foundation/scheduling.js';
import type { ColourRequest, FileColours } from '../../markdown/render/colour-file.js';
import { MAX_HIGHLIGHT_LENGTH } from '../../markdown/render/limits.js';
import { sharedWorker } from '../../markdown/render/shared-worker.js';
import type { BySide, Side } from '../compare/text-comparison.js';

/** A longer file is shown without colours, as is one that takes longer. */
const MAX_COLOURED_LENGTH = 1_000_000;
const TIMEOUT_MS = 5000;

async function colour(request: ColourRequest): Promise<FileColours | undefined> {
  const reply = await sharedWorker.ask<FileColours>(request, TIMEOUT_MS);
  if (typeof reply === 'object') return reply.result;
  if (reply === 'late' || request.code.length > MAX_HIGHLIGHT_LENGTH) return undefined;
  const { colourFile } = await import('../../markdown/render/colour-file.js');
  return colourFile(request);
}

/** Colours both sides in the shared Worker, after the lines have been painted. */
export class ColourController implements ReactiveController {
  readonly colours: Partial<BySide<FileColours>> = {};
  readonly #requests: Partial<BySide<ColourRequest>> = {};

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  /** Call before each render, for each side. */
  follow(side: Side, path: string, text = ''): void {
    const code = text.length > MAX_COLOURED_LENGTH ? '' : withoutMark(text);
    const last = this.#requests[side];
    if (last?.path === path && last.code === code) return;
    const request = { path, code };
    this.#requests[side] = request;
    this.colours[side] = undefined;
    // Colours are a help, and the lines can be read without them.
    if (code !== '') this.#colour(side, request).catch(() => undefined);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  async #colour(side: Side, request: ColourRequest): Promise<void> {
    await nextFrame();
    await sharedWorker.inTurn(async () => {
      if (this.#requests[side] !== request) return;
      if (!this.host.isConnected) {
        this.#requests[side] = undefined;
        return;
      }
      const colours = await colour(request);
      if (this.#requests[side] !== request || !colours?.kinds.length) return;
      this.colours[side] = colours;
      this.host.requestUpdate();
    });
  }
}
