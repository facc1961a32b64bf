import type { ReactiveController, ReactiveElement } from 'lit';
import { withoutMark } from '../../../host/contract/change-review/lines.js';
import { nextFrame } from '../../foundation/scheduling.js';
import { coloursOf, MAX_COLOURED_LENGTH } from '../../markdown/code/colours.js';
import type { ColourRequest, FileColours } from '../../markdown/render/colour-file.js';
import { sharedWorker } from '../../markdown/render/shared-worker.js';
import type { BySide, Side } from '../compare/text-comparison.js';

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
      const colours = await coloursOf(request);
      if (this.#requests[side] !== request || !colours?.kinds.length) return;
      this.colours[side] = colours;
      this.host.requestUpdate();
    });
  }
}
