import type { ComponentType } from 'react';
import { messageOf } from '../../../host/contract/errors.js';
import type { Seam } from '../../../host/contract/status.js';
import type { Context } from '../cordis.js';

interface SlotService {
  /** Calls `fill` once the slot is declared, which may be never. */
  inject(name: string, fill: () => () => void): () => void;
  register(options: object, component: ComponentType<never>): () => void;
}

/** The slots that the kit fills, and what each is for. */
const SLOTS = {
  'conversation.composer': 'the plan review panel',
  'conversation.input.dock': 'the notice of unsent feedback',
  'settings.section': 'this page',
} as const;

export type SlotName = keyof typeof SLOTS;

/** Fills DSH's slots, and knows which exist. A failure here must not throw: it would replace the whole app. */
export class Slots {
  readonly problems = new Set<string>();
  readonly #service: SlotService;
  readonly #declared = new Set<SlotName>();

  constructor(ctx: Context) {
    this.#service = ctx.get('slots') as SlotService;
    for (const name of Object.keys(SLOTS) as SlotName[]) {
      ctx.effect(() =>
        this.#service.inject(name, () => {
          this.#declared.add(name);
          return () => this.#declared.delete(name);
        }),
      );
    }
  }

  get seams(): Seam[] {
    return (Object.keys(SLOTS) as SlotName[]).map((name) => ({
      name,
      found: this.has(name),
      detail: `slot for ${SLOTS[name]}`,
    }));
  }

  has(name: SlotName): boolean {
    return this.#declared.has(name);
  }

  /** Returns a function that empties the slot again. */
  fill(name: SlotName, options: object, component: ComponentType<never>): () => void {
    return this.#service.inject(name, () => {
      try {
        return this.#service.register({ name, ...options }, component);
      } catch (error) {
        this.problems.add(`The slot ${name} could not be filled: ${messageOf(error)}`);
        return () => undefined;
      }
    });
  }
}
