import type { ReactiveController, ReactiveElement } from 'lit';
import type { LinkedFile } from '../../../host/contract/plans/linked-files.js';
import { hostContext } from '../../foundation/contexts.js';
import type { HostClient } from '../../foundation/host-client.js';
import { Provided } from '../../foundation/provided.js';
import { selectedRange } from '../dom/selection.js';
import { FileViewer } from './file-viewer.js';
import { LinkedPictures } from './linked-pictures.js';
import { placeContext, type Place } from './place.js';
import type { FileStrings } from './strings.js';

interface Source {
  client: HostClient | undefined;
  sessionId: string | undefined;
  from: string | undefined;
}

/** Makes a document's links to workspace files work, and draws its pictures. Without a host they stay plain words. */
export class FileLinks implements ReactiveController {
  readonly #host: ReactiveElement & Place;
  readonly #container: HTMLElement;
  readonly #client: Provided<typeof hostContext>;
  readonly #place: Provided<typeof placeContext>;
  readonly #pictures: LinkedPictures;
  readonly #viewer: FileViewer;
  #source: Source | undefined;

  constructor(host: ReactiveElement & Place, container: HTMLElement, strings: () => FileStrings) {
    this.#host = host;
    this.#container = container;
    this.#client = new Provided(host, hostContext);
    this.#place = new Provided(host, placeContext);
    this.#pictures = new LinkedPictures((address) => this.#read(address, 'picture'), strings);
    this.#viewer = new FileViewer(host, (address) => this.#read(address), strings);
    container.addEventListener('click', (event) => this.#follow(event));
    container.addEventListener('pointerdown', unfocusableWhilePressed);
    container.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) this.#follow(event);
    });
    host.addController(this);
  }

  hostUpdate(): void {
    const { sessionId, path } = this.#host.sessionId || this.#host.path ? this.#host : (this.#place.value ?? {});
    // An empty attribute names nothing.
    const source = { client: this.#client.value, sessionId: orNone(sessionId), from: orNone(path) };
    const last = this.#source;
    if (last && last.client === source.client && last.sessionId === source.sessionId && last.from === source.from)
      return;
    this.#source = source;
    this.clear();
    this.connect(this.#container);
  }

  hostUpdated(): void {
    this.#pictures.reword();
    this.#viewer.update();
  }

  hostDisconnected(): void {
    this.#viewer.close();
  }

  /** Takes on the links and pictures in a newly rendered part of the document. */
  connect(part: HTMLElement): void {
    const hasHost = this.#source?.client !== undefined;
    for (const link of part.querySelectorAll<HTMLElement>('[data-file]')) {
      link.role = hasHost ? 'link' : null;
      if (hasHost) link.tabIndex = 0;
      else link.removeAttribute('tabindex');
    }
    if (hasHost) for (const mark of part.querySelectorAll<HTMLElement>('[data-picture]')) this.#pictures.add(mark);
  }

  /** Forgets what was read. The viewer closes too, since a modal dialog in a document that is hidden blocks the page. */
  clear(): void {
    this.#pictures.clear();
    this.#viewer.close();
  }

  #follow(event: Event): void {
    const link = linkOf(event);
    if (!link || (event instanceof MouseEvent && endsDragIn(link))) return;
    event.preventDefault();
    event.stopPropagation();
    this.#viewer.open(link.dataset.file ?? '', link);
  }

  async #read(address: string, only?: 'picture'): Promise<LinkedFile> {
    const { client, sessionId, from } = this.#source as Source;
    return (client as HostClient).get('plans/linked-file', { address, sessionId, from, only });
  }
}

function linkOf({ target }: Event): HTMLElement | null {
  return (target as Element).closest('[data-file][role="link"]');
}

/** Chromium selects nothing in a drag from the first letter of an element that takes focus. */
function unfocusableWhilePressed(press: PointerEvent): void {
  const link = linkOf(press);
  if (!link) return;
  link.removeAttribute('tabindex');
  const pressing = new AbortController();
  const release = (): void => {
    pressing.abort();
    link.tabIndex = 0;
  };
  for (const type of ['pointerup', 'pointercancel'])
    window.addEventListener(type, release, { capture: true, signal: pressing.signal });
}

function orNone(text: string | undefined): string | undefined {
  return text === '' ? undefined : (text ?? undefined);
}

/** Selecting a link's words, to comment on them, ends in a click too. */
function endsDragIn(link: HTMLElement): boolean {
  const range = selectedRange(link.getRootNode() as ShadowRoot);
  return range !== undefined && !range.collapsed && range.intersectsNode(link);
}
