// Node's timers are objects with `ref` and `unref`. A page's are numbers.

class Timer {
  constructor(private readonly id: number) {}

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  /** So `clearTimeout` and `clearInterval` take it. */
  valueOf(): number {
    return this.id;
  }
}

type Start = (work: () => void, milliseconds?: number, ...values: unknown[]) => Timer;

export const setTimeout: Start = (work, ...rest) => new Timer(window.setTimeout(work, ...rest));
export const setInterval: Start = (work, ...rest) => new Timer(window.setInterval(work, ...rest));

const waiting: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => waiting.shift()?.();

/** By message, because a browser delays nested timers, and those of a hidden tab. */
export function setImmediate(work: () => void): void {
  waiting.push(work);
  port1.postMessage(undefined);
}
