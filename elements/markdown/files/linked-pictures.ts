import type { LinkedFile } from '../../../host/contract/plans/linked-files.js';
import { failureOf } from '../../foundation/failure.js';
import { chromeElement } from '../dom/text-nodes.js';
import { drawingOf } from './drawing.js';
import type { FileStrings } from './strings.js';

type Wording = (strings: FileStrings) => string;

/** The picture's address in the page, or why it has none. */
type Outcome = string | Wording;

/** Draws each picture above its description once it comes into view, or says why it cannot. */
export class LinkedPictures {
  readonly #read: (address: string) => Promise<LinkedFile>;
  readonly #strings: () => FileStrings;
  readonly #drawn = new Set<HTMLElement>();
  readonly #problems = new Map<HTMLElement, Wording>();
  #outcomes = new Map<string, Promise<Outcome>>();
  #nearby: IntersectionObserver | undefined;

  constructor(read: (address: string) => Promise<LinkedFile>, strings: () => FileStrings) {
    this.#read = read;
    this.#strings = strings;
  }

  add(mark: HTMLElement): void {
    this.#nearby ??= new IntersectionObserver((entries, observer) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        void this.#draw(target as HTMLElement);
      }
    });
    this.#nearby.observe(mark);
  }

  reword(): void {
    for (const [note, wording] of this.#problems) note.textContent = wording(this.#strings());
  }

  clear(): void {
    this.#nearby?.disconnect();
    for (const added of [...this.#drawn, ...this.#problems.keys()]) added.remove();
    this.#drawn.clear();
    this.#problems.clear();
    this.#outcomes = new Map();
  }

  async #outcomeOf(address: string): Promise<Outcome> {
    try {
      const file = await this.#read(address);
      const { url, problem = 'brokenPicture' } = file.kind === 'picture' ? drawingOf({ ...file, isBase64: true }) : {};
      return url ?? ((strings) => strings[problem]);
    } catch (error) {
      return (strings) => strings.refused(failureOf(error).code);
    }
  }

  async #draw(mark: HTMLElement): Promise<void> {
    const address = mark.dataset.picture ?? '';
    const outcomes = this.#outcomes;
    const reading = outcomes.get(address) ?? this.#outcomeOf(address);
    outcomes.set(address, reading);
    const outcome = await reading;
    if (outcomes !== this.#outcomes) return;
    if (typeof outcome !== 'string') {
      this.#explain(mark, outcome);
      return;
    }
    const picture = Object.assign(chromeElement('img', 'picture'), { src: outcome, alt: mark.textContent });
    picture.addEventListener('error', () => {
      if (picture.isConnected) this.#explain(mark, (strings) => strings.brokenPicture);
      picture.remove();
    });
    picture.addEventListener('click', () => mark.click());
    this.#drawn.add(picture);
    mark.before(picture);
  }

  #explain(mark: HTMLElement, wording: Wording): void {
    const note = chromeElement('span', 'no-picture');
    note.textContent = wording(this.#strings());
    this.#problems.set(note, wording);
    mark.before(note);
  }
}
