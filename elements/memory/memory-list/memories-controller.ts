import type { ReactiveController, ReactiveElement } from 'lit';
import {
  DEFAULT_MEMORY_BUDGET,
  overviewOf,
  type Memory,
  type MemoryOverview,
} from '../../../host/contract/memory/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import type { HostClient } from '../../foundation/host-client.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { MemoriesChangeEvent, ReviewOpenEvent } from '../events.js';

interface List extends ReactiveElement {
  memories: Memory[] | undefined;
}

/** Reads and changes the host's memories, or else the element's `memories`. Each change resolves to whether it was made. */
export class MemoriesController implements ReactiveController {
  /** Each stays until the page is left, so that deleting several loses none. */
  deleted: Memory[] = [];

  readonly #host: List;
  readonly #query: QueryController<'memories', Memory[]>;
  readonly #action: ActionController;
  #client: HostClient | undefined;

  constructor(host: List) {
    this.#host = host;
    this.#query = new QueryController(host, 'memories', { input: () => ({}), given: () => host.memories });
    this.#action = new ActionController(host);
    host.addController(this);
  }

  /** Undefined until the host has replied. */
  get overview(): MemoryOverview | undefined {
    const { client, value } = this.#query;
    const known = client ? value : (value ?? []);
    return Array.isArray(known) ? overviewOf(known, DEFAULT_MEMORY_BUDGET, []) : known;
  }

  get readFailure(): Failure | undefined {
    return this.#query.failure;
  }

  get failure(): Failure | undefined {
    return this.#action.failure;
  }

  get isBusy(): boolean {
    return this.#action.isBusy;
  }

  hostUpdate(): void {
    if (this.#client === this.#query.client) return;
    this.#client = this.#query.client;
    // Undo would put a memory of one list into another.
    this.deleted = [];
  }

  refresh(): Promise<void> {
    return this.#query.refresh();
  }

  /** Without the id of a listed memory, it adds one. */
  save(id: string | undefined, fields: Pick<Memory, 'text' | 'project'>): Promise<boolean> {
    const known = this.overview?.memories.find((memory) => memory.id === id);
    return this.#run(async () => {
      if (this.#query.client) {
        await this.#query.send('memories/save', { id: known?.id, ...fields });
        return;
      }
      const now = Date.now();
      const saved = { id: String(now), createdAt: now, ...known, ...fields, updatedAt: now };
      this.#replace(saved.id, [saved]);
    });
  }

  delete(memory: Memory): Promise<boolean> {
    return this.#run(async () => {
      const { client } = this.#query;
      if (client) await this.#query.send('memories/delete', { id: memory.id });
      else this.#replace(memory.id, []);
      if (client === this.#query.client) this.deleted = [memory, ...this.deleted];
    });
  }

  restore(memory: Memory): Promise<boolean> {
    return this.#run(async () => {
      if (this.#query.client) await this.#query.send('memories/restore', memory);
      else this.#replace(memory.id, [memory]);
      this.deleted = this.deleted.filter((other) => other !== memory);
    });
  }

  openSource(reviewId: string): Promise<boolean> {
    return this.#run(() => dispatchAndWait(this.#host, new ReviewOpenEvent({ id: reviewId })));
  }

  #run(work: () => Promise<unknown>): Promise<boolean> {
    return this.#action.run(() => {
      // The rows move, so the rest of a double click would land on another memory.
      swallowRestOfGesture();
      return work();
    });
  }

  #replace(id: string, replacements: Memory[]): void {
    const others = (this.#host.memories ?? []).filter((memory) => memory.id !== id);
    const memories = [...replacements, ...others];
    this.#host.memories = memories;
    this.#host.dispatchEvent(new MemoriesChangeEvent(memories));
  }
}
