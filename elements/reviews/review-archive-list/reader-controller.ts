import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Review } from '../../../host/contract/reviews/index.js';
import type { Archive } from './archives.js';

/** Holds the review that is open over the page: its PDF where the browser can show one, else its text. */
export class ReaderController implements ReactiveController {
  shown: { review: Review; pdfUrl: string | undefined } | undefined;

  readonly #host: ReactiveControllerHost;
  #latestId: string | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    document.addEventListener('securitypolicyviolation', this.#onViolation);
  }

  hostDisconnected(): void {
    document.removeEventListener('securitypolicyviolation', this.#onViolation);
    this.#latestId = undefined;
    this.close();
  }

  async open(archive: Archive, id: string): Promise<void> {
    this.#latestId = id;
    const [review, file] = await Promise.all([
      archive.read(id),
      navigator.pdfViewerEnabled ? archive.file(id) : undefined,
    ]);
    // The person has since opened another, or left the page.
    if (id !== this.#latestId) return;
    this.#show({ review, pdfUrl: file?.type === 'application/pdf' ? URL.createObjectURL(file) : undefined });
  }

  close(): void {
    this.#show(undefined);
  }

  /** A page whose policy allows no `blob:` frame gets the text in place of an empty one. */
  readonly #onViolation = ({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent): void => {
    const isBlocked = effectiveDirective === 'frame-src' && disposition === 'enforce' && !blockedURI.startsWith('http');
    if (this.shown && isBlocked) this.#show({ review: this.shown.review, pdfUrl: undefined });
  };

  #show(shown: ReaderController['shown']): void {
    if (this.shown?.pdfUrl) URL.revokeObjectURL(this.shown.pdfUrl);
    this.shown = shown;
    this.#host.requestUpdate();
  }
}
