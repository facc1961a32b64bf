import type { ReactiveElement } from 'lit';
import { DEFAULT_SETTINGS, describeKeptFile, type Settings, type Status } from '../../../host/contract/status.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import { OwnValue } from '../../foundation/own-value.js';
import { QueryController } from '../../foundation/query-controller.js';
import { SettingsChangeEvent } from '../events.js';

export const DEFAULT_STATUS: Status = { settings: DEFAULT_SETTINGS, seams: [], off: {}, problems: [] };

function withoutKeptFile(status: Status, file: string): Status {
  const { problems, keptFiles = [] } = status;
  const warnings = keptFiles.filter((kept) => kept.file === file).map(describeKeptFile);
  return {
    ...status,
    keptFiles: keptFiles.filter((kept) => kept.file !== file),
    problems: problems.filter((problem) => !warnings.includes(problem)),
  };
}

/** Reads and changes the settings: the host's, or else those in the element's `status`. */
export class StatusController {
  readonly own: OwnValue<Status | undefined>;

  readonly #host: ReactiveElement;
  readonly #query: QueryController<'status'>;
  readonly #saving: ActionController;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.own = new OwnValue<Status | undefined>(host, undefined);
    this.#query = new QueryController(host, 'status', {
      input: () => ({}),
      given: () => this.own.given,
      topic: 'settings',
      // The host announces no problem that it meets.
      isVolatile: true,
    });
    this.#saving = new ActionController(host, { whenBusy: 'queue' });
  }

  /** Undefined until the host has replied. */
  get value(): Status | undefined {
    return this.#query.client ? this.#query.value : this.#ownStatus;
  }

  get readFailure(): Failure | undefined {
    return this.#query.failure;
  }

  get saveFailure(): Failure | undefined {
    return this.#saving.failure;
  }

  refresh(): Promise<void> {
    return this.#query.refresh();
  }

  async change(changes: Partial<Settings>): Promise<void> {
    await this.#saving.run(async () => {
      const saved = this.#query.client && (await this.#query.send('settings', changes));
      const settings = saved?.settings ?? { ...this.#ownStatus.settings, ...changes };
      if (!saved) this.own.change({ ...this.#ownStatus, settings });
      this.#host.dispatchEvent(new SettingsChangeEvent(settings));
    });
  }

  /** Resolves to whether the warning about a kept file has gone. */
  dismiss(file: string): Promise<boolean> {
    return this.#saving.run(async () => {
      if (this.#query.client) await this.#query.send('kept-files/dismiss', { file });
      else this.own.change(withoutKeptFile(this.#ownStatus, file));
    });
  }

  get #ownStatus(): Status {
    return this.own.value ?? DEFAULT_STATUS;
  }
}
