import DOMPurify, { type Config, type DOMPurify as Purifier } from 'dompurify';
import { isAllowedLink } from '../../../host/contract/links.js';
import type { Block } from '../blocks.js';

const ALLOW_LIST = {
  ALLOWED_TAGS:
    'a blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr kbd li mark ol p pre span strong sub summary sup table tbody td th thead tr u ul'.split(
      ' ',
    ),
  ALLOWED_ATTR:
    'align class data-alert data-codes data-file data-footnote data-footnote-ref data-picture data-task data-tex href open start tabindex title'.split(
      ' ',
    ),
  // These are never followed, and `cart.ts:2` would be taken for an unknown scheme.
  ADD_URI_SAFE_ATTR: ['data-file', 'data-picture', 'data-tex'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
} satisfies Config;

let purifier: Purifier | undefined;

/** An instance of our own, so that the page's hooks and ours leave each other alone. */
function createPurifier(): Purifier {
  const instance = DOMPurify(window);
  instance.addHook('afterSanitizeAttributes', (node) => {
    const href = node.getAttribute('href');
    if (href === null || href.startsWith('#')) return;
    if (!isAllowedLink(href)) node.removeAttribute('href');
    // Following a link must not replace the page that holds the review.
    node.setAttribute('target', '_blank');
    node.setAttribute('rel', 'noopener noreferrer');
  });
  return instance;
}

/** One element for each block. */
export function toElements(blocks: readonly Block[]): HTMLElement[] {
  purifier ??= createPurifier();
  const fragment = purifier.sanitize(blocks.map((block) => block.html).join(''), ALLOW_LIST);
  return [...(fragment?.children ?? [])] as HTMLElement[];
}
