import type { ReactiveElement } from 'lit';

/** Follows an event from anywhere in the page while the element is in it, before any listener can stop the event. */
export function overhear<Type extends keyof HTMLElementEventMap>(
  host: ReactiveElement,
  type: Type,
  listener: (event: HTMLElementEventMap[Type]) => void,
): void {
  host.addController({
    hostConnected: () => document.documentElement.addEventListener(type, listener, true),
    hostDisconnected: () => document.documentElement.removeEventListener(type, listener, true),
  });
}
