import { withoutMark } from '../../../../host/contract/change-review/lines.js';
import type { FileContent, PathState } from '../../../../host/contract/checkpoints/states.js';
import { failureOf, type Failure } from '../../../foundation/failure.js';
import { SourceText } from '../../../markdown/compare/anchor.js';

/** Begins the version of whatever has no content. */
const NO_CONTENT = '!';

export const NO_FILE = `${NO_CONTENT}absent`;

/** Names what stands at a path: a file by its hash. */
export function contentVersionOf(state: PathState): string {
  if (state.kind === 'file') return state.hash;
  return state.kind === 'absent' ? NO_FILE : `${NO_CONTENT}${JSON.stringify(Object.entries(state).sort())}`;
}

/** The contents of files by version, each fetched once. */
export class Contents {
  readonly #contents = new Map<string, FileContent>();
  readonly #texts = new Map<string, SourceText>();
  readonly #failures = new Map<string, Failure>();
  readonly #loading = new Map<string, Promise<void>>();

  constructor(
    private readonly fetchContent: (hash: string) => Promise<FileContent>,
    private readonly onChange: () => void,
  ) {}

  /** Resolves once nothing is being fetched. */
  get settled(): Promise<void> {
    return Promise.all(this.#loading.values()).then(() => undefined);
  }

  get(version: string): FileContent | undefined {
    return this.#contents.get(version);
  }

  put(hash: string, content: FileContent): void {
    if (!this.#contents.has(hash)) this.#contents.set(hash, content);
  }

  failureOf(version: string): Failure | undefined {
    return this.#failures.get(version);
  }

  /** Whether there is nothing more to wait for. */
  isSettled(version: string): boolean {
    return version.startsWith(NO_CONTENT) || this.#contents.has(version) || this.#failures.has(version);
  }

  /** The text that anchors point into. A lone `\r` stays, since it ends no line of a diff. */
  textOf(version: string): SourceText | undefined {
    const content = this.#contents.get(version);
    if (content?.kind !== 'text') return undefined;
    const text =
      this.#texts.get(version) ?? new SourceText(withoutMark(content.text).replaceAll('\r\n', '\n'), version);
    this.#texts.set(version, text);
    return text;
  }

  /** Never rejects. */
  async load(version: string): Promise<void> {
    if (this.isSettled(version)) return;
    const loading = this.#loading.get(version) ?? this.#fetch(version);
    this.#loading.set(version, loading);
    await loading;
  }

  /** Lets what failed be fetched again. */
  retry(): void {
    this.#failures.clear();
    this.onChange();
  }

  async #fetch(hash: string): Promise<void> {
    await this.fetchContent(hash).then(
      (content) => this.put(hash, content),
      (error: unknown) => this.#failures.set(hash, failureOf(error)),
    );
    this.#loading.delete(hash);
    this.onChange();
  }
}
