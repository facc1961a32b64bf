import type { RestoreTarget } from '../../contract/checkpoints/restores.js';
import { newRestoreId } from './ledger.js';
import type { Plan } from './plan.js';

export interface OpenPreview extends Plan {
  /** Also the id of its restore, which makes a repeated choice the same restore. */
  id: string;
  target: RestoreTarget;
  /** Where the session's log ended. Undefined if an agent was at work. */
  logEnd: number | undefined;
  at: number;
}

const LIFETIME_MS = 2 * 60 * 60 * 1000;
const MAX_PREVIEWS = 200;
const MAX_ITEMS = 200_000;

/** The previews that a choice may still name. The oldest give way, and a restart forgets them all. */
export class Previews {
  readonly #open = new Map<string, OpenPreview>();

  add(plan: Plan, target: RestoreTarget, logEnd: number | undefined): OpenPreview {
    const preview = { ...plan, id: newRestoreId(plan.store.root), target, logEnd, at: Date.now() };
    let itemCount = this.#all().reduce((count, { items }) => count + items.length, plan.items.length);
    for (const { id, items } of this.#open.values()) {
      if (itemCount <= MAX_ITEMS && this.#open.size < MAX_PREVIEWS) break;
      this.#open.delete(id);
      itemCount -= items.length;
    }
    this.#open.set(preview.id, preview);
    return preview;
  }

  get(id: string): OpenPreview | undefined {
    return this.#all().find((preview) => preview.id === id);
  }

  of(root: string): OpenPreview[] {
    return this.#all().filter(({ store }) => store.root === root);
  }

  forget(root: string): void {
    for (const { id } of this.of(root)) this.#open.delete(id);
  }

  #all(): OpenPreview[] {
    for (const { id, at } of this.#open.values()) if (Date.now() - at > LIFETIME_MS) this.#open.delete(id);
    return [...this.#open.values()];
  }
}
