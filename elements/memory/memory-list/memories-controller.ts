import type { ReactiveController, ReactiveElement } from 'lit';
import {
  DEFAULT_MEMORY_BUDGET,
  overviewOf,
  type Memory,
  type MemoryOverview,
  type MemoryWarning,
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

const OPENING = 'source';

/** A move that was made, and can be undone. */
export interface Moved {
  ids: string[];
  from: string;
  to: string;
}

/** Reads and changes the host's memories, or else the element's `memories`. Each change resolves to whether it was made. */
export class MemoriesController implements ReactiveController {
  /** Each stays until the page is left, so that deleting several loses none. */
  deleted: Memory[] = [];
  moved: Moved[] = [];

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

  /** Why the review that a memory came from did not open. */
  get openFailure(): Failure | undefined {
    return this.#action.failureOf(OPENING);
  }

  get isBusy(): boolean {
    return this.#action.isBusy;
  }

  hostUpdate(): void {
    if (this.#client === this.#query.client) return;
    this.#client = this.#query.client;
    // Undo would put a memory of one list into another.
    this.deleted = [];
    this.moved = [];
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

  /** Moves all of a project's memories. */
  move(from: string, to: string): Promise<boolean> {
    const ids = (this.overview?.memories ?? []).filter(({ project }) => project === from).map(({ id }) => id);
    return this.#run(async () => {
      const { client } = this.#query;
      await this.#moveTo(to, ids);
      if (client === this.#query.client) this.moved = [{ ids, from, to }, ...this.moved];
    });
  }

  moveBack(moved: Moved): Promise<boolean> {
    return this.#run(async () => {
      await this.#moveTo(moved.from, moved.ids);
      this.moved = this.moved.filter((other) => other !== moved);
    });
  }

  acknowledge({ kind, project, folder }: MemoryWarning): Promise<boolean> {
    return this.#run(() => this.#query.send('memories/acknowledge', { kind, project, folder }));
  }

  openSource(reviewId: string): Promise<boolean> {
    return this.#run(() => dispatchAndWait(this.#host, new ReviewOpenEvent({ id: reviewId })), OPENING);
  }

  async #moveTo(project: string, ids: string[]): Promise<void> {
    if (this.#query.client) {
      await this.#query.send('memories/move', { ids, project });
      return;
    }
    const moving = new Set(ids);
    this.#setMemories((this.#host.memories ?? []).map((each) => (moving.has(each.id) ? { ...each, project } : each)));
  }

  #run(work: () => Promise<unknown>, key = ''): Promise<boolean> {
    for (const earlier of ['', OPENING]) this.#action.clearFailure(earlier);
    return this.#action.run(() => {
      // The rows move, so the rest of a double click would land on another memory.
      swallowRestOfGesture();
      return work();
    }, key);
  }

  #replace(id: string, replacements: Memory[]): void {
    const others = (this.#host.memories ?? []).filter((memory) => memory.id !== id);
    this.#setMemories([...replacements, ...others]);
  }

  #setMemories(memories: Memory[]): void {
    this.#host.memories = memories;
    this.#host.dispatchEvent(new MemoriesChangeEvent(memories));
  }
}
