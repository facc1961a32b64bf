import {
  isSameModel,
  type BranchPreview,
  type BranchRequest,
  type LeftBehind,
  type ModelChoice,
} from '../../../host/contract/branches/index.js';
import { Kept } from '../../foundation/kept.js';
import { Mentions } from './mentions.js';

export type Mode = 'edit' | 'retry';

interface Fields {
  intent: string;
  text: string;
  /** Indexes of the images taken out. */
  removed: number[];
  /** Undefined until the person chooses one. */
  model?: ModelChoice | undefined;
  /** For a branch from the approval, in place of `text`. */
  instruction?: string;
  /** These two are undefined until the person chooses. Retry then keeps all that it can, and Edit starts afresh. */
  isFromApproval?: boolean;
  carriesAnswers?: boolean;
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
  readonly #mentions: Mentions;
  #fields: Fields;

  constructor(
    private readonly mode: Mode,
    private readonly sessionId: string,
    readonly preview: BranchPreview,
  ) {
    this.#kept = new Kept(`edit-v1/${JSON.stringify([sessionId, preview.messageId, mode])}`, isFields);
    this.#mentions = new Mentions(preview.text);
    this.#fields = this.#kept.read() ?? { intent: newIntent(), text: this.#mentions.shown, removed: [] };
    this.isRestored = this.#isChanged;
  }

  get text(): string {
    return this.isFromApproval ? (this.#fields.instruction ?? '') : this.#fields.text;
  }

  get isFromApproval(): boolean {
    return this.preview.approval !== undefined && (this.#fields.isFromApproval ?? this.mode === 'retry');
  }

  get carriesAnswers(): boolean {
    const hasAnswers = Boolean(this.preview.answers?.length) && !this.isFromApproval;
    return hasAnswers && (this.#fields.carriesAnswers ?? this.mode === 'retry');
  }

  /** What the chosen start leaves behind. */
  get start(): LeftBehind {
    return (this.isFromApproval && this.preview.approval) || this.preview;
  }

  /** Names this wish to the host, once sending has been tried. */
  get triedIntent(): Pick<BranchRequest, 'sessionId' | 'messageId' | 'intent'> | undefined {
    const { intent, wasTried } = this.#fields;
    return wasTried ? { intent, sessionId: this.sessionId, messageId: this.preview.messageId } : undefined;
  }

  get model(): ModelChoice | undefined {
    return this.#fields.model ?? this.preview.model;
  }

  get keptImages(): number[] {
    if (this.isFromApproval) return [];
    return [...this.preview.images.keys()].filter((index) => !this.#fields.removed.includes(index));
  }

  get isKept(): boolean {
    return !this.#kept.isAtRisk;
  }

  get #isChanged(): boolean {
    const { text, instruction, removed, model } = this.#fields;
    return text !== this.#mentions.shown || Boolean(instruction) || removed.length > 0 || model !== undefined;
  }

  setText(text: string): void {
    this.#change(this.isFromApproval ? { instruction: text } : { text });
  }

  setStart(isFromApproval: boolean): void {
    this.#change({ isFromApproval });
  }

  setCarriesAnswers(carriesAnswers: boolean): void {
    this.#change({ carriesAnswers });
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
    this.#change({ text: this.#mentions.shown, instruction: '', removed: [], model: undefined });
  }

  /** The request to send. From now on its intent outlives a reload, so that sending again makes no second branch. */
  toRequest(): BranchRequest {
    this.#change({ wasTried: true });
    const { intent, model } = this.#fields;
    return {
      intent,
      sessionId: this.sessionId,
      messageId: this.preview.messageId,
      text: this.#mentions.expand(this.text),
      images: this.keptImages,
      model,
      ...(this.carriesAnswers && { carriesAnswers: true }),
      ...(this.isFromApproval && { approval: this.preview.approval?.seq }),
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
