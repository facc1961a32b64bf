import type { Nodes } from 'mdast';
import { KitError } from '../../../host/contract/errors.js';
import { parseMarkdown } from '../../../host/contract/markdown/parse.js';
import { textOf } from '../../../host/contract/markdown/shown-text.js';
import type { Review, ReviewPage, ReviewQuery, ReviewRow } from '../../../host/contract/reviews/index.js';
import { matches, parseQuery, snippetOf } from '../../../host/contract/search/index.js';
import { normalizeText } from '../../../host/contract/text.js';
import { markdownBlob } from '../../foundation/download.js';
import type { HostClient } from '../../foundation/host-client.js';

/** Where the list reads a whole review and its file. */
export interface Archive {
  read(id: string): Promise<Review>;
  /** Undefined while there is none, and the text must stand in. */
  file(id: string): Promise<Blob | undefined>;
}

export function hostArchive(client: HostClient): Archive {
  return {
    read: async (id) => (await client.get('reviews/item', { id })).review,
    file: (id) => client.file('reviews/file', { id }).catch(() => undefined),
  };
}

export function givenArchive(reviews: Review[]): Archive {
  const read = (id: string): Promise<Review> => {
    const found = reviews.find((review) => review.id === id);
    return found ? Promise.resolve(found) : Promise.reject(new KitError('NOT_FOUND', `There is no review ${id}.`));
  };
  return { read, file: async (id) => markdownBlob((await read(id)).text) };
}

const IS_LINE = /^(?:paragraph|heading|tableCell|summary)$/;
const shownTexts = new WeakMap<Review, string>();

function shownTextOf(review: Review): string {
  const shown = shownTexts.get(review) ?? blockLinesOf(parseMarkdown(normalizeText(review.text))).join('\n');
  shownTexts.set(review, shown);
  return shown;
}

/** One line for each paragraph, cell or block of code, however it is wrapped. */
function blockLinesOf(node: Nodes): string[] {
  if ('children' in node && !IS_LINE.test(node.type)) return node.children.flatMap(blockLinesOf);
  return [textOf(node).replaceAll('\n', ' ')];
}

/** Reviews that came as a property, as one page. */
export function pageOf(reviews: Review[], { search = '', project }: ReviewQuery): ReviewPage {
  const query = parseQuery(search);
  const isSearch = query.length > 0;
  const rows = reviews
    .filter((review) => project === undefined || review.project === project)
    .filter((review) => !isSearch || matches(query, `${review.title}\n${shownTextOf(review)}`))
    .map((review): ReviewRow => {
      const { text, ...row } = review;
      const snippet = isSearch ? snippetOf(query, shownTextOf(review)) : undefined;
      return { ...row, length: Array.from(text).length, file: 'md', snippet };
    });
  return {
    rows,
    matches: isSearch ? rows.length : undefined,
    total: reviews.length,
    projects: [...new Set(reviews.map((review) => review.project))].filter(Boolean),
  };
}
