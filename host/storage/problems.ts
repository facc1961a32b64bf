import { wordsOf } from '../contract/wording/index.js';
import type { Problem } from '../contract/wording/problems.js';

/** What went wrong since the host started, and has not come right since. */
export class Problems {
  readonly #bySubject = new Map<string, Problem>();

  readonly report = (given: Problem | string, subject?: string): void => {
    const problem = typeof given === 'string' ? { message: given, words: wordsOf(given) } : given;
    this.#bySubject.set(subject ?? problem.message, problem);
  };

  readonly withdraw = (subject: string): void => {
    this.#bySubject.delete(subject);
  };

  list(): Problem[] {
    return [...this.#bySubject.values()];
  }
}
