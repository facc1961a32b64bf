import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import type { FileContent } from '../../../host/contract/checkpoints/states.js';
import { SIDES, type BySide, type Side } from '../compare/text-comparison.js';
import { hasSameBytes, type Sides } from './sides.js';
import type { CodeDiffStrings } from './strings.js';
import { formatSize, sizeOf } from './summary.js';
import { isHeavySvg } from './svg-weight.js';

const SVG = 'image/svg+xml';

interface Picture {
  /** The text or the base64 that it was made from. */
  source: string;
  /** Always `data:`. In an `<img>`, an SVG can run nothing and fetch nothing. */
  url?: string;
  problem?: 'brokenPicture' | 'heavyPicture';
  dimensions?: string;
}

function sourceOf(content: FileContent | undefined, path: string): string | undefined {
  if (content?.kind === 'picture') return content.data;
  return content?.kind === 'text' && /\.svg$/i.test(path) && content.text !== '' ? content.text : undefined;
}

function pictureOf(content: FileContent, source: string): Picture {
  const mediaType = content.kind === 'picture' ? content.mediaType.toLowerCase() : SVG;
  if (!/^image\/[\w.+-]+$/.test(mediaType)) return { source, problem: 'brokenPicture' };
  if (mediaType !== SVG) return { source, url: `data:${mediaType};base64,${source}` };
  try {
    const isText = content.kind === 'text';
    if (isHeavySvg(isText ? source : atob(source))) return { source, problem: 'heavyPicture' };
    return {
      source,
      url: isText ? `data:${SVG};charset=utf-8,${encodeURIComponent(source)}` : `data:${SVG};base64,${source}`,
    };
  } catch {
    return { source, problem: 'brokenPicture' };
  }
}

/** Shows each side that is a picture, or the text of an SVG. */
export class Pictures {
  readonly #pictures: Partial<BySide<Picture>> = {};
  #sides: Sides | undefined;

  constructor(private readonly host: ReactiveControllerHost) {}

  /** Call before each render. */
  follow(sides: Sides | undefined, paths: BySide<string>): void {
    this.#sides = sides;
    for (const side of SIDES) {
      const isRepeat = side === 'before' && sides && hasSameBytes(sides);
      const content = isRepeat ? undefined : sides?.[side].content;
      const source = sourceOf(content, paths[side]);
      if (source === this.#pictures[side]?.source) continue;
      this.#pictures[side] = content && source !== undefined ? pictureOf(content, source) : undefined;
    }
  }

  render(strings: CodeDiffStrings): TemplateResult | typeof nothing {
    if (!this.#pictures.before && !this.#pictures.after) return nothing;
    return html`<div class="pictures">${SIDES.map((side) => this.#renderSide(side, strings))}</div>`;
  }

  #renderSide(side: Side, strings: CodeDiffStrings): TemplateResult | typeof nothing {
    const picture = this.#pictures[side];
    if (!picture) return nothing;
    const size = this.#sides && sizeOf(this.#sides[side]);
    const facts = [picture.dimensions, size === undefined ? undefined : formatSize(size)].filter(Boolean);
    const learn = (news: Partial<Picture>): void => {
      Object.assign(picture, news);
      this.host.requestUpdate();
    };
    const onLoad = ({ target }: Event): void => {
      const { naturalWidth, naturalHeight } = target as HTMLImageElement;
      if (!picture.url?.startsWith(`data:${SVG}`)) learn({ dimensions: `${naturalWidth} × ${naturalHeight}` });
    };
    const onError = (): void => learn({ problem: 'brokenPicture' });
    return html`
      <figure class=${side}>
        <figcaption><b>${strings.sides[side]}</b> ${facts.join(' · ')}</figcaption>
        ${
          picture.problem
            ? html`<p class="muted">${strings[picture.problem]}</p>`
            : html`<img
                src=${picture.url ?? ''}
                alt=${strings.sides[side]}
                decoding="async"
                @load=${onLoad}
                @error=${onError}
              />`
        }
      </figure>
    `;
  }
}
