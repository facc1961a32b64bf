import { css, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { normalizeText } from '../../../host/contract/text.js';
import { createPacer } from '../../foundation/scheduling.js';
import type { Block } from '../blocks.js';
import { DocumentElement } from '../document-element.js';
import { toElements } from '../dom/sanitize.js';
import { browserEngine } from '../render/browser-engine.js';
import { CHUNK_LENGTH, MAX_OPENING_LENGTH } from '../render/limits.js';
import { renderDocument } from '../render/render-document.js';
import { screenfulLength, screenOf } from './screenful.js';

/** Above the HTML of an ordinary chunk. One that the parser could not cut may hold thousands of blocks. */
const GROUP_HTML_LENGTH = CHUNK_LENGTH * 3;

/** The first screen can come in several chunks, and margins must meet between them as they do inside one. */
const openingStyles = css`
  .document {
    display: flow-root;
  }
  .chunk:not(.deferred) {
    display: block;
  }
`;

function toGroups(blocks: readonly Block[]): Block[][] {
  const groups: Block[][] = [[]];
  let length = 0;
  for (const block of blocks) {
    if (length > GROUP_HTML_LENGTH) {
      groups.push([]);
      length = 0;
    }
    groups.at(-1)?.push(block);
    // A tiny element costs as much to lay out as a line of text.
    length += Math.max(block.html.length, 40);
  }
  return groups;
}

/**
 * Shows untrusted Markdown of any size, first screen first. Only harmless HTML is applied, and nothing is fetched.
 *
 * @tag markdown-view
 * @fires document-render - The rendered DOM was replaced or completed. Does not bubble.
 * @csspart document - The rendered Markdown.
 */
export class MarkdownView extends DocumentElement {
  static override styles: CSSResultGroup = [DocumentElement.styles, openingStyles];

  /** The Markdown to show. */
  @property() markdown = '';

  /** Whether it stands beside a document, as an answer does. It then has no `document` part. */
  @property({ type: Boolean }) aside = false;

  constructor() {
    super();
    this.container.part.add('document');
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.container.part.toggle('document', !this.aside);
    if (changed.has('markdown')) this.rebuild();
  }

  protected override async build(signal: AbortSignal): Promise<void> {
    const chunks: HTMLElement[][] = [];
    const pace = createPacer();
    const source = normalizeText(this.markdown || '');
    const lengths = { first: screenfulLength(source, innerHeight), later: CHUNK_LENGTH };
    const screen = screenOf(this, source);
    const isStale = (): boolean => signal.aborted;
    let preview: HTMLElement | undefined;
    for await (const { index, blocks, isPreview } of renderDocument(source, browserEngine, lengths, screen)) {
      if (isStale()) return;
      preview?.remove();
      preview = isPreview ? this.container.appendChild(this.#renderPreview(blocks)) : undefined;
      if (preview) continue;

      const earlier = chunks[index];
      const groups: HTMLElement[] = [];
      chunks[index] = groups;
      for (const group of toGroups(blocks)) {
        // A replacement goes in at once, or both versions would show.
        if (groups.length > 0 && !earlier) await pace();
        if (isStale()) return;
        groups.push(this.container.insertBefore(this.#renderGroup(group), earlier?.[0] ?? null));
      }
      for (const group of earlier ?? []) group.remove();
      if ((blocks.at(-1)?.end ?? 0) > MAX_OPENING_LENGTH) await pace();
    }
  }

  protected override unfold(): void {
    // Nothing is ever folded here.
  }

  /** Nothing can be selected or copied in it, since it is not the whole of its blocks. */
  #renderPreview(blocks: readonly Block[]): HTMLElement {
    const elements = toElements(blocks);
    this.decorate(blocks, elements);
    return Object.assign(this.createChunk(elements, 0, false), { inert: true });
  }

  #renderGroup(blocks: readonly Block[]): HTMLElement {
    const start = blocks[0]?.start ?? 0;
    const end = blocks.at(-1)?.end ?? 0;
    const elements = toElements(blocks);
    this.adopt(blocks, elements);
    return this.createChunk(elements, end - start, end > MAX_OPENING_LENGTH);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'markdown-view': MarkdownView;
  }
}
