import { adoptStyles, html, nothing, render, type ReactiveElement, type TemplateResult } from 'lit';
import type { LinkedFile } from '../../../host/contract/plans/linked-files.js';
import { failureOf, type Failure } from '../../foundation/failure.js';
import { iconButton } from '../../foundation/icons.js';
import { coloursOf, MAX_COLOURED_LENGTH } from '../code/colours.js';
import { visibleText } from '../code/visible-text.js';
import { sharedWorker } from '../render/shared-worker.js';
import { drawingOf, type Drawing } from './drawing.js';
import { FileLines } from './file-lines.js';
import type { FileStrings } from './strings.js';
import { viewerStyles } from './styles.js';

/** The panel around a document takes these as shortcuts and picks, which must not act behind the dialog. */
const KEPT_EVENTS = ['keydown', 'pointerdown', 'pointermove', 'pointerup', 'click', 'wheel'];

interface Visit {
  address: string;
  opener: HTMLElement;
  path?: string;
  lines?: FileLines;
  drawing?: Drawing;
  failure?: Failure;
}

/** A dialog that shows a workspace file, at the lines that a link names. It is in the page only while it is open. */
export class FileViewer {
  readonly #host: ReactiveElement;
  readonly #read: (address: string) => Promise<LinkedFile>;
  readonly #strings: () => FileStrings;
  #root: ShadowRoot | undefined;
  #visit: Visit | undefined;

  constructor(host: ReactiveElement, read: (address: string) => Promise<LinkedFile>, strings: () => FileStrings) {
    this.#host = host;
    this.#read = read;
    this.#strings = strings;
  }

  open(address: string, opener: HTMLElement): void {
    this.#root ??= this.#createRoot();
    void this.#load({ address, opener });
    this.#root.querySelector('dialog')?.showModal();
    this.#focusContent();
  }

  close(): void {
    const opener = this.#visit?.opener;
    this.#root?.querySelector('dialog')?.close();
    this.#root?.host.remove();
    this.#root = undefined;
    this.#visit = undefined;
    opener?.focus({ preventScroll: true });
  }

  update(): void {
    if (!this.#root || !this.#visit) return;
    const hadFocus = this.#root.activeElement !== null;
    render(this.#render(this.#visit, this.#strings()), this.#root);
    // The button that was pressed may have gone.
    if (hadFocus && !this.#root.activeElement) this.#focusContent();
  }

  #createRoot(): ShadowRoot {
    const holder = this.#host.renderRoot.appendChild(document.createElement('div'));
    for (const type of KEPT_EVENTS) holder.addEventListener(type, (event) => event.stopPropagation());
    const root = holder.attachShadow({ mode: 'open' });
    adoptStyles(root, viewerStyles);
    return root;
  }

  #focusContent(): void {
    this.#root?.querySelector<HTMLElement>('.content')?.focus({ preventScroll: true });
  }

  async #load(visit: Visit): Promise<void> {
    this.#visit = visit;
    this.update();
    try {
      const file = await this.#read(visit.address);
      visit.path = file.path;
      if (file.kind === 'picture') visit.drawing = drawingOf({ ...file, isBase64: true });
      else visit.lines = this.#linesOf(file);
    } catch (error) {
      visit.failure = failureOf(error);
    }
    if (visit !== this.#visit) return;
    this.update();
    this.#root?.querySelector('[aria-current]')?.scrollIntoView({ block: 'center' });
  }

  #linesOf({ path, text, lines: linked }: LinkedFile & { kind: 'text' }): FileLines {
    const lines = new FileLines(text, linked, () => this.update());
    const colour = async (): Promise<void> => {
      lines.colours = await coloursOf({ path, code: text });
      this.update();
    };
    // Colours are a help, and the lines can be read without them.
    if (text.length <= MAX_COLOURED_LENGTH) sharedWorker.inTurn(colour).catch(() => undefined);
    return lines;
  }

  #render(visit: Visit, strings: FileStrings): TemplateResult {
    const { address, path = address, lines } = visit;
    const name = visit.path === undefined ? address : path.split(/[\\/]/).at(-1);
    const facts = [lines?.caption(strings), visit.path && visibleText(path)].filter(Boolean);
    const onClick = ({ target, currentTarget }: Event): void => {
      if (target === currentTarget) this.close();
    };
    return html`
      <dialog aria-labelledby="name" @close=${() => visit === this.#visit && this.close()} @click=${onClick}>
        <div class="heading">
          <div>
            <h2 id="name">${visibleText(name ?? address)}</h2>
            <p class="facts muted">${facts.map((fact) => html`<span>${fact}</span>`)}</p>
          </div>
          ${iconButton('close', strings.close, () => this.close())}
        </div>
        <div class="content" tabindex="0" role="group" aria-label=${strings.content}>
          ${lines?.render(strings) ?? this.#renderOther(visit, strings)}
        </div>
      </dialog>
    `;
  }

  #renderOther(visit: Visit, strings: FileStrings): TemplateResult {
    const { address, opener, drawing, failure } = visit;
    if (failure) {
      const retry = (): void => void this.#load({ address, opener });
      const mayPass = !/^(?:PLAN|LINK)_/.test(failure.code ?? '');
      return html`
        <div class="state" role="alert">
          <p>${strings.refused(failure.code)}</p>
          ${mayPass ? html`<button class="small" @click=${retry}>${strings.tryAgain}</button>` : nothing}
        </div>
      `;
    }
    if (!drawing) return html`<p class="state muted" role="status">${strings.loading}</p>`;
    if (drawing.problem) return html`<p class="state" role="alert">${strings[drawing.problem]}</p>`;
    const onError = (): void => {
      drawing.problem = 'brokenPicture';
      this.update();
    };
    return html`<img src=${drawing.url ?? ''} alt=${opener.textContent} @error=${onError} />`;
  }
}
