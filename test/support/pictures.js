import { eventually } from './suite.js';

/** A PNG of 2 × 1 pixels. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg==',
  'base64',
);

/** Resolves to the width of a picture in a page, once it is drawn. */
export function widthOf(locator) {
  return eventually(() => locator.evaluate((picture) => picture.decode().then(() => picture.naturalWidth)));
}
