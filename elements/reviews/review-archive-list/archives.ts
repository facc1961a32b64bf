import type { Review, ReviewPage, ReviewQuery } from '../../../host/contract/reviews/index.js';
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
    return found ? Promise.resolve(found) : Promise.reject(new Error(`There is no review ${id}.`));
  };
  return { read, file: async (id) => markdownBlob((await read(id)).text) };
}

/** Reviews that came as a property, as one page. */
export function pageOf(reviews: Review[], { search = '', project }: ReviewQuery): ReviewPage {
  const terms = search.toLowerCase().split(/\s+/);
  const matches = (review: Review): boolean =>
    (project === undefined || review.project === project) &&
    terms.every((term) => `${review.title} ${review.text}`.toLowerCase().includes(term));
  return {
    rows: reviews.filter(matches).map(({ text, ...row }) => ({ ...row, length: Array.from(text).length, file: 'md' })),
    total: reviews.length,
    projects: [...new Set(reviews.map((review) => review.project))].filter(Boolean),
  };
}
