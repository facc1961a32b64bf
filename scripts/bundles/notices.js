import license from 'rollup-plugin-license';

/** Gathers the licences of what the single-file bundles hold, into one file. */
export class Notices {
  #texts = new Map();

  /** For each bundle that holds libraries. The file is written anew after each, so their order does not matter. */
  plugin() {
    const template = (libraries) => {
      for (const library of libraries) this.#texts.set(`${library.name}@${library.version}`, library.text());
      const names = [...this.#texts.keys()].sort();
      return `${names.map((name) => this.#texts.get(name)).join('\n\n---\n\n')}\n`;
    };
    return license({
      thirdParty: { multipleVersions: true, output: { file: 'dist/THIRD-PARTY-LICENSES.txt', template } },
    });
  }
}
