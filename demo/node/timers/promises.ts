import * as timers from '../timers.js';

export function setImmediate(): Promise<void> {
  return new Promise((resolve) => timers.setImmediate(resolve));
}

export function setTimeout(milliseconds?: number): Promise<void> {
  return new Promise((resolve) => timers.setTimeout(resolve, milliseconds));
}
