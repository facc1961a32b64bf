import type { ComponentType } from 'react';
import { messageOf } from '../../../../host/contract/errors.js';
import type { Context } from '../../cordis.js';

export interface SlotEntry {
  component: unknown;
  options: { key?: string; priority?: number };
  /** In a chain: what the entry makes of the owner's props, or null to give way. */
  select?: (owner: object) => unknown;
  locale?: string;
  children?: object;
  inject?: unknown;
  store?: unknown;
}

interface SlotService {
  /** Calls `fill` once the slot is declared, which may be never. */
  inject(name: string, fill: () => () => void): () => void;
  register(options: object, component: ComponentType<never>): () => void;
  spec(name: string): { kind: string } | undefined;
  /** Lowest priority, and so the winner, first. */
  entries(name: string): readonly SlotEntry[];
  subscribe(name: string, listener: () => void): () => void;
}

/** Fills DSH's slots, and knows which exist. A failure here must not throw: it would replace the whole app. */
export class Slots {
  /** By slot, why it could not be filled. */
  readonly failures = new Map<string, string>();
  readonly #service: SlotService;
  readonly #declared = new Set<string>();

  /** `names` are all the slots that the kit may fill. `onChange` is called whenever one of them comes or goes. */
  constructor(
    ctx: Context,
    private readonly names: ReadonlySet<string>,
    onChange: () => void,
  ) {
    this.#service = ctx.get('slots') as SlotService;
    for (const name of names) {
      ctx.effect(() =>
        this.#service.inject(name, () => {
          this.#declared.add(name);
          queueMicrotask(onChange);
          return () => {
            this.#declared.delete(name);
            queueMicrotask(onChange);
          };
        }),
      );
    }
  }

  has(name: string): boolean {
    return this.#declared.has(name);
  }

  kindOf(name: string): string | undefined {
    return this.#service.spec(name)?.kind;
  }

  entries(name: string): readonly SlotEntry[] {
    return this.#service.entries(name);
  }

  /** Calls `listener` once the slot exists, and whenever its entries change. Returns a function that stops. */
  watch(name: string, listener: () => void): () => void {
    return this.whenDeclared(name, () => {
      listener();
      return this.#service.subscribe(name, listener);
    });
  }

  /** Returns a function that empties the slot again. */
  fill(name: string, options: Record<string, unknown>, component: ComponentType<never>): () => void {
    return this.whenDeclared(name, () => this.#service.register({ name, ...options }, component));
  }

  /** Runs `setUp` whenever the slot exists, and what it returns when the slot goes. Returns a function that stops. */
  whenDeclared(name: string, setUp: () => () => void): () => void {
    if (!this.names.has(name)) this.failures.set(name, 'No feature lists it.');
    return this.#service.inject(name, () => {
      try {
        return setUp();
      } catch (error) {
        this.failures.set(name, messageOf(error));
        return () => undefined;
      }
    });
  }
}
