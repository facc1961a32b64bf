import type { ReactiveControllerHost } from 'lit';

/**
 * Backs a property that has a default, and so cannot tell by its value whether the page has set it.
 * Only what the page has set beats the host.
 */
export class OwnValue<Value> {
  readonly #host: Pick<ReactiveControllerHost, 'requestUpdate'>;
  readonly #default: Value;
  #value: Value;
  #isSet = false;

  constructor(host: Pick<ReactiveControllerHost, 'requestUpdate'>, defaultValue: Value) {
    this.#host = host;
    this.#default = defaultValue;
    this.#value = defaultValue;
  }

  /** What to show where there is no host. */
  get value(): Value {
    return this.#value;
  }

  /** Undefined unless the page has set the property. */
  get given(): Value | undefined {
    return this.#isSet ? this.#value : undefined;
  }

  /** The page sets the property, or unsets it with undefined or null. */
  set(value: Value | null | undefined): void {
    this.#isSet = value !== undefined && value !== null;
    this.change(value ?? this.#default);
  }

  /** The person changes the value. A host that arrives later still replaces it, unless the property was set. */
  change(value: Value): void {
    this.#value = value;
    this.#host.requestUpdate();
  }
}
