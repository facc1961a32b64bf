import type { DraftBookController } from './draft-book-controller.js';
import type { DraftHome } from './subject.js';

/** The home of the draft that has a key in whichever book is open. */
export function homeIn(books: DraftBookController, keyOf: () => string | undefined): DraftHome {
  return {
    get address() {
      const { book } = books;
      const key = keyOf();
      return book && key !== undefined ? { book, key } : undefined;
    },
    get isFound() {
      return books.isLoaded;
    },
    get loaded() {
      return books.loaded;
    },
  };
}
