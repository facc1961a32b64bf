import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** So little of an item may be hidden without its counting as cut off. It is only padding. */
const SLACK = 6;

/** Counts the items of a scrolling list that lie below its edge. Scroll bars are hidden on phones and on macOS. */
export class CutOff implements ReactiveController {
  count = 0;

  readonly #host: ReactiveControllerHost;
  readonly #list: () => HTMLElement | null;
  #observer: ResizeObserver | undefined;

  constructor(host: ReactiveControllerHost, list: () => HTMLElement | null) {
    this.#host = host;
    this.#list = list;
    host.addController(this);
  }

  /** Call when the list scrolls. */
  readonly measure = (): void => {
    const list = this.#list();
    const edge = (list?.getBoundingClientRect().bottom ?? 0) + SLACK;
    const count = [...(list?.children ?? [])].filter((item) => item.getBoundingClientRect().bottom > edge).length;
    if (count === this.count) return;
    this.count = count;
    this.#host.requestUpdate();
  };

  readonly scrollOn = (): void => {
    const list = this.#list();
    list?.scrollBy({ top: list.clientHeight * 0.75 });
  };

  hostUpdated(): void {
    const list = this.#list();
    // A frame later, since observing anew from within the callback would be reported as a loop.
    this.#observer ??= new ResizeObserver(() => requestAnimationFrame(this.measure));
    this.#observer.disconnect();
    if (list) for (const each of [list, ...list.children]) this.#observer.observe(each);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }
}
