import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import license from 'rollup-plugin-license';

/** Gathers the licences of what the single-file bundles hold, into one file. */
export class Notices {
  #texts = new Map();

  get text() {
    const names = [...this.#texts.keys()].sort();
    return `${names.map((name) => this.#texts.get(name)).join('\n\n---\n\n')}\n`;
  }

  /** For each bundle that holds libraries. The file is written anew after each, so their order does not matter. */
  plugin() {
    const template = (libraries) => {
      for (const library of libraries) this.#texts.set(`${library.name}@${library.version}`, library.text());
      return this.text;
    };
    return license({
      thirdParty: { multipleVersions: true, output: { file: 'dist/THIRD-PARTY-LICENSES.txt', template } },
    });
  }

  /** For a bundle that Rollup does not make: adds the libraries that these files belong to. */
  addLibrariesOf(files) {
    const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
    for (const folder of new Set(folders)) {
      const read = (name) => readFileSync(join(folder, name), 'utf8');
      const { name, version, license: kind } = JSON.parse(read('package.json'));
      const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
      const heading = [`Name: ${name}`, `Version: ${version}`, `License: ${kind}`, 'License Text:', '===', ''];
      this.#texts.set(`${name}@${version}`, [...heading, ...texts.map(read)].join('\n').trim());
    }
  }
}
