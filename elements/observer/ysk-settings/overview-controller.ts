import type { ReactiveElement } from 'lit';
import {
  DEFAULT_OBSERVER_SETTINGS,
  type ObserverOverview,
  type ObserverSettings,
  type TopicList,
} from '../../../host/contract/observer/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import { OwnValue } from '../../foundation/own-value.js';
import { QueryController } from '../../foundation/query-controller.js';
import { ObserverSettingsChangeEvent, TopicRemoveEvent } from '../events.js';
import { withoutTopics } from './topic-rows.js';

export type Field = keyof ObserverSettings;

const DEFAULT_OVERVIEW: ObserverOverview = {
  settings: DEFAULT_OBSERVER_SETTINGS,
  topics: { seen: [], known: [], irrelevant: [], unclear: [] },
  today: { calls: 0, input: 0, cached: 0, output: 0 },
  dailyCalls: DEFAULT_OBSERVER_SETTINGS.dailyCalls,
};

/** Reads and changes the observer's settings and topics: the host's, or else the element's `overview`. */
export class OverviewController {
  readonly own: OwnValue<ObserverOverview>;
  readonly query: QueryController<'observer/overview'>;

  readonly #host: ReactiveElement;
  readonly #actions: ActionController;
  /** The fields whose text is out of range, and so was not saved. */
  readonly #invalid = new Set<Field>();
  /** The last choice for each field, which shows while it is being saved so that a menu does not jump back. */
  readonly #chosen = new Map<Field, unknown>();

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.own = new OwnValue(host, DEFAULT_OVERVIEW);
    this.query = new QueryController(host, 'observer/overview', { input: () => ({}), given: () => this.own.given });
    this.#actions = new ActionController(host, { whenBusy: 'queue' });
  }

  /** Undefined until the host has replied. */
  get value(): ObserverOverview | undefined {
    const overview = this.query.client ? this.query.value : this.own.value;
    const pending = [...this.#chosen].filter(([field]) => this.#actions.isBusyWith(field));
    return overview && { ...overview, settings: { ...overview.settings, ...Object.fromEntries(pending) } };
  }

  /** Why the last change to a field or a list was not saved. */
  failureOf(name: Field | TopicList): Failure | undefined {
    return this.#actions.failureOf(name);
  }

  isInvalid(field: Field): boolean {
    return this.#invalid.has(field);
  }

  refuse(field: Field): void {
    this.#invalid.add(field);
    this.#actions.clearFailure(field);
    this.#host.requestUpdate();
  }

  async save(field: Field, value: unknown): Promise<void> {
    const changes = { [field]: value } as Partial<ObserverSettings>;
    this.#invalid.delete(field);
    this.#chosen.set(field, value);
    await this.#actions.run(async () => {
      if (this.query.client) await this.query.send('observer/settings', changes);
      else this.#changeOwnSettings(changes);
      this.#host.dispatchEvent(new ObserverSettingsChangeEvent(changes));
    }, field);
  }

  /** With no `topic`, it clears the list. */
  async remove(list: TopicList, topic?: string, project?: string): Promise<void> {
    const event = new TopicRemoveEvent(list, topic, project);
    await this.#actions.run(async () => {
      if (!this.query.client) this.own.change(withoutTopics(this.own.value, event.detail));
      else if (topic === undefined) await this.query.send('observer/topics/clear', { list });
      else await this.query.send('observer/topics/remove', { list, topic, project });
      this.#host.dispatchEvent(event);
    }, list);
  }

  #changeOwnSettings(changes: Partial<ObserverSettings>): void {
    const settings = { ...this.own.value.settings, ...changes };
    this.own.change({ ...this.own.value, settings, dailyCalls: settings.dailyCalls });
  }
}
