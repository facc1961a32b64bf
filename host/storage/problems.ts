/** What went wrong since the host started, and has not come right since. */
export class Problems {
  readonly #bySubject = new Map<string, string>();

  readonly report = (problem: string, subject = problem): void => {
    this.#bySubject.set(subject, problem);
  };

  readonly withdraw = (subject: string): void => {
    this.#bySubject.delete(subject);
  };

  list(): string[] {
    return [...this.#bySubject.values()];
  }
}
