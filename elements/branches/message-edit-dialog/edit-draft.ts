import {
  isSameModel,
  type BranchPreview,
  type BranchRequest,
  type ModelChoice,
} from '../../../host/contract/branches/index.js';
import { Kept } from '../../foundation/kept.js';

export type Mode = 'edit' | 'retry';

interface Fields {
  intent: string;
  text: string;
  /** Indexes of the images taken out. */
  removed: number[];
  /** Undefined until the person chooses one. */
  model?: ModelChoice | undefined;
  /** Sending was tried, so the host may know the intent. */
  wasTried?: boolean;
}

/** `crypto.randomUUID` is missing on plain HTTP off loopback. */
const newIntent = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

const isFields = ({ intent, text, removed }: Partial<Fields>): boolean =>
  typeof intent === 'string' && typeof text === 'string' && Array.isArray(removed);

/** An unsent edit of one message. */
export class EditDraft {
  /** Whether the person's changes come from an earlier visit. */
  isRestored: boolean;

  readonly #kept: Kept<Fields>;
  #fields: Fields;

  constructor(
    mode: Mode,
    private readonly sessionId: string,
    readonly preview: BranchPreview,
  ) {
    this.#kept = new Kept(`edit-v1/${JSON.stringify([sessionId, preview.messageId, mode])}`, isFields);
    this.#fields = this.#kept.read() ?? { intent: newIntent(), text: preview.text, removed: [] };
    this.isRestored = this.#isChanged;
  }

  get text(): string {
    return this.#fields.text;
  }

  get model(): ModelChoice | undefined {
    return this.#fields.model ?? this.preview.model;
  }

  get keptImages(): number[] {
    return [...this.preview.images.keys()].filter((index) => !this.#fields.removed.includes(index));
  }

  get isKept(): boolean {
    return !this.#kept.isAtRisk;
  }

  get #isChanged(): boolean {
    const { text, removed, model } = this.#fields;
    return text !== this.preview.text || removed.length > 0 || model !== undefined;
  }

  setText(text: string): void {
    this.#change({ text });
  }

  setModel(model: ModelChoice): void {
    this.#change({ model: isSameModel(model, this.preview.model) ? undefined : model });
  }

  toggleImage(index: number): void {
    const { removed } = this.#fields;
    this.#change({
      removed: removed.includes(index) ? removed.filter((other) => other !== index) : [...removed, index],
    });
  }

  keep(): void {
    if (this.#isChanged) this.#change({});
  }

  reset(): void {
    this.isRestored = false;
    this.#change({ text: this.preview.text, removed: [], model: undefined });
  }

  /** The request to send. From now on its intent outlives a reload, so that sending again makes no second branch. */
  toRequest(): BranchRequest {
    this.#change({ wasTried: true });
    const { intent, text, model } = this.#fields;
    return {
      intent,
      sessionId: this.sessionId,
      messageId: this.preview.messageId,
      text,
      images: this.keptImages,
      model,
    };
  }

  /** The intent is fulfilled. Words that were not sent stay. */
  finish(wasSent: boolean): void {
    this.#change({ intent: newIntent(), wasTried: false });
    if (wasSent) this.reset();
  }

  #change(changes: Partial<Fields>): void {
    this.#fields = { ...this.#fields, ...changes };
    this.#kept.write(this.#isChanged || this.#fields.wasTried ? this.#fields : undefined);
  }
}
