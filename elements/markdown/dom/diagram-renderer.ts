import DOMPurify from 'dompurify';
import type { Mermaid } from 'mermaid';
import type { Words } from '../../../host/contract/errors.js';
import { diagramLibraryUrl } from '../../foundation/assets.js';
import { WordedError } from '../../foundation/failure.js';
import { withoutStyling } from './diagram-source.js';
import { applyHeldStyle, withHeldStyles } from './held-styles.js';

/** Layout runs on the page's thread, so a larger diagram is shown as source. */
const MAX_SOURCE_LENGTH = 10_000;
const MAX_EDGES = 200;
/** Mermaid lays a diagram out in live DOM, where an image or a `url()` in its source would be fetched. */
const FRAME_POLICY =
  "img-src 'none'; media-src 'none'; connect-src 'none'; frame-src 'none'; font-src data:; style-src 'unsafe-inline'";
const OUTSIDE_REFERENCE = /url\(\s*(?!['"]?(?:#|data:))|@import|image-set|\\/i;

let library: Promise<Mermaid> | undefined;
let queue: Promise<unknown> = Promise.resolve();
let drawn = 0;

/** Loads Mermaid into a hidden frame of its own, away from the page's styles, globals and network. */
function loadLibrary(): Promise<Mermaid> {
  return new Promise((resolve, reject) => {
    const frame = document.createElement('iframe');
    frame.inert = true;
    frame.ariaHidden = 'true';
    frame.style.cssText = 'position:fixed;left:-10000px;top:0;width:1200px;height:800px;border:0;visibility:hidden';
    document.body.append(frame);
    const inner = frame.contentDocument as Document;
    const policy = Object.assign(inner.createElement('meta'), {
      httpEquiv: 'Content-Security-Policy',
      content: FRAME_POLICY,
    });
    const script = Object.assign(inner.createElement('script'), { src: diagramLibraryUrl().href });
    const onSettled = (): void => {
      const { mermaid } = frame.contentWindow as { mermaid?: Mermaid };
      if (mermaid) {
        resolve(mermaid);
        return;
      }
      frame.remove();
      library = undefined;
      reject(new WordedError({ en: 'The diagram library could not be loaded.', zh: '无法加载图表库。' }));
    };
    script.onload = onSettled;
    script.onerror = onSettled;
    inner.head.append(policy, script);
  });
}

function sanitize(svg: string): SVGSVGElement {
  const fragment = DOMPurify(window).sanitize(withHeldStyles(svg), {
    USE_PROFILES: { svg: true, svgFilters: true },
    ADD_ATTR: ['dominant-baseline'],
    FORBID_TAGS: ['a', 'image', 'feImage'],
    FORBID_ATTR: ['href', 'xlink:href', 'tabindex'],
    RETURN_DOM_FRAGMENT: true,
  });
  for (const element of fragment?.querySelectorAll<SVGElement>('*') ?? []) {
    if (element.localName === 'style' && OUTSIDE_REFERENCE.test(element.textContent))
      throw new WordedError({ en: 'It refers to a file outside the plan.', zh: '它引用了计划之外的文件。' });
    for (const { name, value } of [...element.attributes])
      if (OUTSIDE_REFERENCE.test(value)) element.removeAttribute(name);
    applyHeldStyle(element);
  }
  const root = fragment?.querySelector('svg');
  if (!root) throw new WordedError({ en: 'It has nothing to draw.', zh: '它没有可绘制的内容。' });
  return root;
}

async function draw(source: string, dark: boolean): Promise<SVGSVGElement> {
  if (source.length > MAX_SOURCE_LENGTH)
    throw new WordedError({
      en: `It is over ${MAX_SOURCE_LENGTH} characters.`,
      zh: `它超过 ${MAX_SOURCE_LENGTH} 个字符。`,
    });
  library ??= loadLibrary();
  const mermaid = await library;
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    maxEdges: MAX_EDGES,
    theme: dark ? 'dark' : 'neutral',
  });
  return sanitize((await mermaid.render(`review-kit-diagram-${drawn++}`, withoutStyling(source))).svg);
}

/** Draws Mermaid source, loading the library on first use. Rejects with the reason if it cannot. */
export function renderDiagram(source: string, dark: boolean): Promise<SVGSVGElement> {
  const result = queue.then(() => draw(source, dark));
  queue = result.catch(() => undefined);
  return result;
}

/** Why a diagram was not drawn. The library speaks only English, and names the line of a mistake. */
export function whyUndrawn(error: unknown): Words {
  if (error instanceof WordedError) return error.words;
  // The error comes from another frame, so it is no instance of this one's Error.
  const [en = ''] = String((error as { message?: unknown }).message).split('\n');
  const line = /\bline (\d+)/.exec(en)?.[1];
  return { en, zh: line ? `第 ${line} 行有语法错误。` : '无法识别它的类型或语法。' };
}
