import { isSameModel, type BranchPreview, type BranchRequest, type ModelChoice } from '../../host/contract/branches.js';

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

function stored(key: string): Fields | undefined {
  try {
    const fields = JSON.parse(localStorage.getItem(key) ?? '{}') as Partial<Fields>;
    const isWhole =
      typeof fields.intent === 'string' && typeof fields.text === 'string' && Array.isArray(fields.removed);
    return isWhole ? (fields as Fields) : undefined;
  } catch {
    return undefined;
  }
}

/** Drafts that the browser refused to store. They last as long as the page. */
const unstored = new Map<string, Fields>();

/** An unsent edit of one message. It is in `localStorage`, which a reload in mid-keystroke cannot outrun. */
export class EditDraft {
  /** Whether the person's changes come from an earlier visit. */
  isRestored: boolean;

  readonly #key: string;
  #fields: Fields;

  constructor(
    mode: Mode,
    private readonly sessionId: string,
    readonly preview: BranchPreview,
  ) {
    this.#key = `dsh-review-kit/edit-v1/${JSON.stringify([sessionId, preview.messageId, mode])}`;
    this.#fields = unstored.get(this.#key) ??
      stored(this.#key) ?? { intent: newIntent(), text: preview.text, removed: [] };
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
    return !unstored.has(this.#key);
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
    const isWorthKeeping = this.#isChanged || this.#fields.wasTried;
    unstored.delete(this.#key);
    try {
      if (isWorthKeeping) localStorage.setItem(this.#key, JSON.stringify(this.#fields));
      else localStorage.removeItem(this.#key);
    } catch {
      if (isWorthKeeping) unstored.set(this.#key, this.#fields);
    }
  }
}
