import { nextIdle } from '../foundation/scheduling.js';

/** Puts an element on a stage, and resolves once it has rendered. */
type Scene = (stage: HTMLElement) => Promise<void>;

/** A page that is never idle is left alone. */
const NO_TIMEOUT = 0;
const OUT_OF_SIGHT = 'position: fixed; top: 0; width: 980px; height: 0; contain: strict; visibility: hidden';

let queue: Promise<void> = Promise.resolve();

async function play(scene: Scene): Promise<void> {
  await nextIdle(NO_TIMEOUT);
  const holder = document.createElement('div');
  holder.style.cssText = OUT_OF_SIGHT;
  // No host or storage of the page may be reached from here, and its providers need hear of nothing.
  for (const type of ['context-request', 'context-provider'])
    holder.addEventListener(type, (event) => event.stopPropagation());
  const stage = holder.attachShadow({ mode: 'closed' }).appendChild(document.createElement('div'));
  document.documentElement.append(holder);
  try {
    await scene(stage);
    // Lays the scene out, which finds its fonts.
    stage.getBoundingClientRect();
  } finally {
    holder.remove();
  }
}

/**
 * A first screen costs several times more while the browser has yet to compile the code, read the style sheets and
 * find the fonts. So a scene is played once, in idle time of its own, where nobody can see or reach it.
 */
export function rehearse(scene: Scene): void {
  // The React bridge may be imported on a server.
  if (typeof document === 'undefined') return;
  // Whatever fails here fails again in a real document, which reports it.
  queue = queue.then(() => play(scene)).catch(() => undefined);
}
