const SLICE_MS = 12;
/** A hidden tab gets no frames. */
const FRAME_TIMEOUT_MS = 100;

/** Lets the browser handle input and paint. Unlike a timer, a message is not throttled in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Resolves just after the next paint. */
export async function nextFrame(): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, FRAME_TIMEOUT_MS);
  });
  await nextTask();
}

/** Await the result between steps of long work: it gives way whenever a slice of time is used up. */
export function createPacer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTask();
    sliceStart = performance.now();
  };
}

/** Resolves once the page has nothing else to do, or after `timeout` ms. In Safari, which cannot tell, after a paint. */
export function nextIdle(timeout: number): Promise<void> {
  if (typeof requestIdleCallback === 'undefined') return nextFrame();
  return new Promise((resolve) => requestIdleCallback(() => resolve(), { timeout }));
}
