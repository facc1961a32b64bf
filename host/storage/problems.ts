import type { Problem } from '../contract/wording/problems.js';

/** What went wrong since the host started, and has not come right since. */
export class Problems {
  readonly #bySubject = new Map<string, Problem>();

  readonly report = (problem: Problem, subject = problem.message): void => {
    this.#bySubject.set(subject, problem);
  };

  readonly withdraw = (subject: string): void => {
    this.#bySubject.delete(subject);
  };

  list(): Problem[] {
    return [...this.#bySubject.values()];
  }
}
