/** An event of the kit's. Bubbles, is composed and can be cancelled. */
export abstract class KitEvent<Detail> extends CustomEvent<Detail> {
  constructor(type: string, detail: Detail) {
    super(type, { detail, bubbles: true, composed: true, cancelable: true });
  }
}

/** An intent whose listener may need time to carry it out, and may fail. */
export abstract class AwaitableEvent<Detail> extends KitEvent<Detail> {
  readonly #work: Promise<unknown>[] = [];

  /** Call while handling the event. The element stays busy until `work` settles, and shows it if `work` rejects. */
  waitUntil(work: Promise<unknown>): void {
    this.#work.push(work);
  }

  /** Whether a listener has called `waitUntil`. */
  get isVouchedFor(): boolean {
    return this.#work.length > 0;
  }

  /** Resolves to whether any listener vouched for the outcome. */
  async settled(): Promise<boolean> {
    await Promise.all(this.#work);
    return this.isVouchedFor;
  }
}

/** Dispatches an intent and waits for its listeners. Resolves to whether any vouched for the outcome. */
export function dispatchAndWait(target: EventTarget, event: AwaitableEvent<unknown>): Promise<boolean> {
  target.dispatchEvent(event);
  return event.settled();
}
