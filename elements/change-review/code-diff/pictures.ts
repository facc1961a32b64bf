import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import type { FileContent } from '../../../host/contract/checkpoints/states.js';
import { drawingOf, SVG, type Drawing, type PictureSource } from '../../markdown/files/drawing.js';
import { SIDES, type BySide, type Side } from '../compare/text-comparison.js';
import { hasSameBytes, type Sides } from './sides.js';
import type { CodeDiffStrings } from './strings.js';
import { formatSize, sizeOf } from './summary.js';

interface Picture extends Drawing {
  source: PictureSource;
  dimensions?: string;
}

function sourceOf(content: FileContent | undefined, path: string): PictureSource | undefined {
  if (content?.kind === 'picture')
    return { mediaType: content.mediaType.toLowerCase(), data: content.data, isBase64: true };
  const isSvg = content?.kind === 'text' && content.text !== '' && /\.svg$/i.test(path);
  return isSvg ? { mediaType: SVG, data: content.text, isBase64: false } : undefined;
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
      const last = this.#pictures[side]?.source;
      if (source?.data !== last?.data || source?.mediaType !== last?.mediaType)
        this.#pictures[side] = source && { source, ...drawingOf(source) };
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
      if (picture.source.mediaType !== SVG) learn({ dimensions: `${naturalWidth} × ${naturalHeight}` });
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
