import { nextTask } from '../../foundation/scheduling.js';
import { PAGE_BUDGET, WORKER_BUDGET, type Budget } from './limits.js';
import { RememberingEngine } from './remembering-engine.js';
import type { Engine } from './render-document.js';
import { renderPart, type PartRequest, type PartResult } from './render-part.js';
import { sharedWorker } from './shared-worker.js';

/** The parser watches its own clock. This much longer, it is stuck where it cannot. */
const GRACE_MS = 500;

/** Parses in the shared Worker, or in slices on the page's thread where Workers are refused. */
class BrowserEngine implements Engine {
  get budget(): Budget {
    return sharedWorker.isRefused ? PAGE_BUDGET : WORKER_BUDGET;
  }

  render(request: Omit<PartRequest, 'milliseconds'>): Promise<PartResult> {
    return sharedWorker.inTurn(async () => {
      const { milliseconds } = WORKER_BUDGET;
      const timed: PartRequest = { ...request, milliseconds };
      const reply = await sharedWorker.ask<PartResult>(timed, milliseconds + GRACE_MS);
      if (reply === 'refused') return this.#onPage(request);
      return reply === 'late' ? { limit: 'time' } : reply.result;
    });
  }

  async #onPage(request: Omit<PartRequest, 'milliseconds'>): Promise<PartResult> {
    if (request.text.length > PAGE_BUDGET.blockLength) return { limit: 'size' };
    await nextTask();
    return renderPart({ ...request, milliseconds: PAGE_BUDGET.milliseconds });
  }
}

export const browserEngine: Engine = new RememberingEngine(new BrowserEngine());
