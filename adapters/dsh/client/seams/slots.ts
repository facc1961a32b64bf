import type { ComponentType } from 'react';
import { messageOf } from '../../../../host/contract/errors.js';
import type { Seam } from '../../../../host/contract/status.js';
import type { Context } from '../../cordis.js';

export interface SlotEntry {
  component: unknown;
  options: { key?: string; priority?: number };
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

/** The slots that the kit fills, and what each is for. */
const SLOTS = {
  'conversation.composer': 'the plan review panel',
  'conversation.input.dock': 'memory candidates and notices above the composer',
  'conversation.input.overlay': 'notes above the composer',
  'conversation.input.left': "controls in the composer's tool row",
  'conversation.session.header.utilities': 'requirements and the waiting state',
  'conversation.chat.node': 'Edit on your messages',
  'conversation.chat.assistant-actions': 'Retry under an answer',
  'conversation.chat.turnTail': 'Retry under a turn with no answer',
  'shell.overlay': 'the edit dialog',
  'settings.section': 'this page',
} as const;

/** Slots that only some releases have, and for each of which the kit has another way. */
const OPTIONAL_SLOTS = [
  'conversation.chat.user.before',
  'sidebar.panellist',
  'main',
  'sidebar.footer.action',
  'conversation',
] as const;

export type SlotName = keyof typeof SLOTS | (typeof OPTIONAL_SLOTS)[number];

/** Fills DSH's slots, and knows which exist. A failure here must not throw: it would replace the whole app. */
export class Slots {
  readonly problems = new Set<string>();
  readonly #service: SlotService;
  readonly #declared = new Set<string>();

  /** `onChange` is called whenever one of the slots comes or goes. */
  constructor(ctx: Context, onChange: () => void) {
    this.#service = ctx.get('slots') as SlotService;
    for (const name of [...Object.keys(SLOTS), ...OPTIONAL_SLOTS]) {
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

  get seams(): Seam[] {
    // 0.1 has the second pair.
    const [row, page] =
      this.has('sidebar.panellist') || this.has('main')
        ? (['sidebar.panellist', 'main'] as const)
        : (['sidebar.footer.action', 'conversation'] as const);
    return [
      ...Object.entries(SLOTS).map(([name, use]) => ({
        name,
        found: this.#declared.has(name),
        detail: `slot for ${use}`,
      })),
      { name: row, found: this.has(row), detail: 'slot for the way to Reviews' },
      { name: page, found: this.has(page), detail: 'slot for the Reviews page' },
    ];
  }

  has(name: SlotName): boolean {
    return this.#declared.has(name);
  }

  entries(name: SlotName): readonly SlotEntry[] {
    return this.#service.entries(name);
  }

  /** Calls `listener` once the slot exists, and whenever its entries change. Returns a function that stops. */
  watch(name: SlotName, listener: () => void): () => void {
    return this.whenDeclared(name, () => {
      listener();
      return this.#service.subscribe(name, listener);
    });
  }

  /** `options` may depend on the slot's kind. Returns a function that empties the slot again. */
  fill(
    name: SlotName,
    options: Record<string, unknown> | ((kind: string | undefined) => object),
    component: ComponentType<never>,
  ): () => void {
    return this.whenDeclared(name, () => {
      const chosen = typeof options === 'function' ? options(this.#service.spec(name)?.kind) : options;
      return this.#service.register({ name, ...chosen }, component);
    });
  }

  /** Runs `setUp` whenever the slot exists, and what it returns when the slot goes. Returns a function that stops. */
  whenDeclared(name: SlotName, setUp: () => () => void): () => void {
    return this.#service.inject(name, () => {
      try {
        return setUp();
      } catch (error) {
        this.problems.add(`The slot ${name} could not be filled: ${messageOf(error)}`);
        return () => undefined;
      }
    });
  }
}
