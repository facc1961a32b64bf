import type { ReactiveController, ReactiveElement } from 'lit';
import type { RequirementItem } from '../../../../host/contract/requirements/items.js';
import { ActionController } from '../../../foundation/action-controller.js';
import { failureOf } from '../../../foundation/failure.js';
import { focusAfterUpdate } from '../../../foundation/focus.js';
import { swallowRestOfGesture } from '../../../foundation/gesture.js';
import { dispatchAndWait } from '../../../foundation/kit-event.js';
import type { QueryController } from '../../../foundation/query-controller.js';
import { RequirementsChangeEvent, type RequirementsChange } from '../../events.js';
import { Drafts, isUntouched, keyOf, limitOf, partOf, type Draft } from './drafts.js';

export type Card = ReactiveElement & { sessionId: string };
export type Records = QueryController<'requirements', { items?: RequirementItem[] | undefined }>;

/** A change that needs no typing. */
export type Click = Exclude<RequirementsChange, { text: string }>;

/** The key of the actions that are not a draft's. */
export const CLICKS = '';

/** Carries out what the person does to a card's record, and keeps their focus through what the agent does to it. */
export class Editor implements ReactiveController {
  readonly actions: ActionController;
  readonly #card: Card;
  readonly #records: Records;
  #watching: { sessionId: string; drafts: Drafts; stop: () => void } | undefined;
  #focusedBefore: HTMLElement | null = null;
  #savedIn: string | undefined;

  constructor(card: Card, records: Records) {
    this.#card = card;
    this.#records = records;
    this.actions = new ActionController(card, { whenBusy: 'queue' });
    card.addController(this);
  }

  get drafts(): Drafts {
    const { sessionId } = this.#card;
    if (this.#watching?.sessionId !== sessionId) {
      this.#watching?.stop();
      const drafts = Drafts.of(sessionId);
      this.#watching = { sessionId, drafts, stop: drafts.watch(() => this.#card.requestUpdate()) };
    }
    return this.#watching.drafts;
  }

  /** Whether the last thing that the person did here has reached the host. */
  get hasSaved(): boolean {
    return this.#savedIn === this.#card.sessionId;
  }

  open(draft: Draft): void {
    const key = keyOf(draft);
    this.#savedIn = undefined;
    this.actions.clearFailure(key);
    if (!this.drafts.get(key)) this.drafts.set(draft);
    swallowRestOfGesture();
    this.#focus(`field ${key}`);
  }

  cancel(draft: Draft): void {
    this.drafts.delete(keyOf(draft));
    this.#focusOpenerOf(draft);
  }

  async save(draft: Draft): Promise<void> {
    const key = keyOf(draft);
    const text = draft.text.trim();
    if (this.actions.isBusyWith(key) || text === '' || text.length > limitOf(draft)) return;
    if (isUntouched(draft)) return this.cancel(draft);
    const { drafts } = this;
    await this.actions.run(async (isCurrent) => {
      try {
        await this.#send(
          draft.action === 'add'
            ? { action: 'add', part: draft.part, text }
            : { action: draft.action, item: draft.item, text },
        );
      } catch (error) {
        if (isCurrent() && failureOf(error).code === 'REQUIREMENT_CHANGED') this.#rebase(draft);
        throw error;
      }
      const hasFocus = this.#focused?.closest<HTMLElement>('.draft')?.dataset.key === key;
      drafts.delete(key);
      if (hasFocus) this.#focusOpenerOf(draft);
    }, key);
  }

  async click(change: Click): Promise<void> {
    const { action, item } = change;
    const isMoving = action === 'remove' || action === 'restore' || action === 'task';
    const siblings = this.#records.value?.items?.filter(({ part }) => part === item.part) ?? [];
    const next = siblings[siblings.findIndex(({ id }) => id === item.id) + 1];
    // The next item's button is about to come under the pointer.
    if (isMoving) swallowRestOfGesture();
    // It may wait its turn, and the card show another session by then.
    const { sessionId } = this.#card;
    const isDone = await this.actions.run(() => this.#send(change, sessionId), CLICKS);
    await this.#card.updateComplete;
    if (isDone && isMoving && document.activeElement === document.body)
      this.#focus(`edit ${(action === 'restore' ? item : next)?.id}`, `add ${item.part}`, 'edit goal');
  }

  hostUpdate(): void {
    this.#focusedBefore = this.#focused;
  }

  /** A row loses focus when the agent's new order moves it. Its text box keeps its selection by itself. */
  hostUpdated(): void {
    if (this.#focusedBefore?.isConnected && !this.#focused) this.#focusedBefore.focus();
  }

  hostDisconnected(): void {
    this.#watching?.stop();
    this.#watching = undefined;
  }

  get #focused(): HTMLElement | null {
    return (this.#card.shadowRoot?.activeElement ?? null) as HTMLElement | null;
  }

  async #send(change: RequirementsChange, sessionId = this.#card.sessionId): Promise<void> {
    const isHosts = this.#records.client !== undefined;
    this.#savedIn = undefined;
    const { action, ...fields } = change;
    try {
      if (isHosts) await this.#records.send(`requirements/${action}`, { sessionId, ...fields });
      else await dispatchAndWait(this.#card, new RequirementsChangeEvent({ sessionId, ...change }));
    } catch (error) {
      if (failureOf(error).code === 'REQUIREMENT_CHANGED') await this.#records.refresh();
      throw error;
    }
    if (isHosts) this.#savedIn = sessionId;
  }

  /** The person is now shown the other words, so their next save may replace them. */
  #rebase(draft: Draft): void {
    const item = this.#records.value?.items?.find(({ id }) => id === keyOf(draft));
    if (item && draft.action !== 'add') this.drafts.set({ ...draft, item });
  }

  #focusOpenerOf(draft: Draft): void {
    swallowRestOfGesture();
    this.#focus(`${draft.action} ${keyOf(draft)}`, `add ${partOf(draft)}`, 'edit goal');
  }

  /** Focuses the first of these controls that the next render has. */
  #focus(...names: string[]): void {
    void focusAfterUpdate(this.#card, () => {
      const controls = [...this.#card.renderRoot.querySelectorAll<HTMLElement>('[data-control]')];
      return names.flatMap((name) => controls.filter(({ dataset }) => dataset.control === name))[0];
    });
  }
}
