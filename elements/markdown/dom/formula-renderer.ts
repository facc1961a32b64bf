import DOMPurify, { type DOMPurify as Purifier } from 'dompurify';
import type { typeset } from '../../../host/contract/markdown/typeset.js';
import { formulaLibraryUrl } from '../../foundation/assets.js';
import { applyHeldStyle, withHeldStyles } from './held-styles.js';

/** Gives a formula's `math` element, or undefined if its source is to be shown. */
export type FormulaRenderer = (tex: string, isDisplay: boolean) => Element | undefined;

function toElement(purifier: Purifier, mathml: string): Element | undefined {
  const fragment = purifier.sanitize(withHeldStyles(mathml), {
    USE_PROFILES: { mathMl: true },
    ADD_TAGS: ['none'],
    ADD_ATTR: ['class', 'form'],
    FORBID_ATTR: ['href', 'xlink:href'],
    RETURN_DOM_FRAGMENT: true,
  });
  for (const element of fragment?.querySelectorAll<MathMLElement>('*') ?? []) applyHeldStyle(element);
  return fragment?.querySelector('math') ?? undefined;
}

let loading: Promise<FormulaRenderer | undefined> | undefined;

/** Loads the library on first use. If that fails the result is undefined, and the next call tries again. */
export function loadFormulaRenderer(): Promise<FormulaRenderer | undefined> {
  loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement('script'), { src: formulaLibraryUrl().href });
    let renderer: FormulaRenderer | undefined;
    script.addEventListener('library', (event) => {
      const toMathml = (event as CustomEvent<typeof typeset>).detail;
      const purifier = DOMPurify(window);
      renderer = (tex, isDisplay) => toElement(purifier, toMathml(tex, isDisplay) ?? '');
    });
    const onSettled = (): void => {
      script.remove();
      if (!renderer) loading = undefined;
      resolve(renderer);
    };
    script.onload = onSettled;
    script.onerror = onSettled;
    document.head.append(script);
  });
  return loading;
}
