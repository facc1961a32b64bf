const MENTION = /@\[((?:\\.|[^\\\]\n]){1,500})\]\([a-z][\w+.-]*:[^\s)]*\)/g;
const GOES_ON = /[\w-]/;

/** A composer shows the mention `@[Notes](app:42)` as `@Notes`, and sends it whole. So does the editor. */
export class Mentions {
  /** The message as a composer would show it. */
  readonly shown: string;
  /** By what is shown, the longest first. */
  readonly #whole: [shown: string, whole: string][];

  constructor(text: string) {
    const whole = new Map<string, string>();
    const shown = text.replace(MENTION, (mention, label: string) => {
      const short = `@${label.replace(/\\(.)/g, '$1')}`;
      whole.set(short, mention);
      return short;
    });
    this.#whole = [...whole].sort(([a], [b]) => b.length - a.length);
    // Two mentions with one label, or the label as plain text too, can only be told apart in full.
    if (this.expand(shown) !== text) this.#whole = [];
    this.shown = this.#whole.length > 0 ? shown : text;
  }

  /** Edited text as it is sent. */
  expand(text: string): string {
    let expanded = '';
    let done = 0;
    for (let at = text.indexOf('@'); at >= 0; at = text.indexOf('@', Math.max(at + 1, done))) {
      const stands = ([short]: [string, string]): boolean =>
        text.startsWith(short, at) && !GOES_ON.test(text.charAt(at + short.length));
      const [short, whole] = (GOES_ON.test(text.charAt(at - 1)) ? undefined : this.#whole.find(stands)) ?? [];
      if (short === undefined) continue;
      expanded += `${text.slice(done, at)}${whole}`;
      done = at + short.length;
    }
    return expanded + text.slice(done);
  }
}
