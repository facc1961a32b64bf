/* What a segment knows of its documents. Numbers are kept in columns, so that opening it makes no object for each. */
import type { Place } from '../order.js';
import { stampDigestOf } from './stamps.js';

export interface Entry extends Place {
  project: string;
  /** Of the document's file. */
  stamp: number;
  /** Tells a changed document from one whose file was only copied or saved again. */
  digest: number;
}

/** A document's share of the segment. */
export interface Extent {
  tokens: number;
  textBytes: number;
  textSum: number;
}

const COLUMNS = ['createdAt', 'project', 'stamp', 'digest', 'tokensEnd', 'textEnd', 'textSum'] as const;
type Column = (typeof COLUMNS)[number];

export interface Names {
  ids: string[];
  projects: string[];
  /** The sum of the documents' {@link stampDigestOf}. */
  stampsSum: number;
}

function runningTotals(amounts: number[]): number[] {
  let total = 0;
  return amounts.map((amount) => (total += amount));
}

export function packCatalogue(entries: Entry[], extents: Extent[]): { names: Names; numbers: Float64Array } {
  const projects = [...new Set(entries.map(({ project }) => project))];
  const columns: Record<Column, number[]> = {
    createdAt: entries.map(({ createdAt }) => createdAt),
    project: entries.map(({ project }) => projects.indexOf(project)),
    stamp: entries.map(({ stamp }) => stamp),
    digest: entries.map(({ digest }) => digest),
    tokensEnd: runningTotals(extents.map(({ tokens }) => tokens)),
    textEnd: runningTotals(extents.map(({ textBytes }) => textBytes)),
    textSum: extents.map(({ textSum }) => textSum),
  };
  const stampsSum = entries.reduce((sum, { id, stamp }) => sum + stampDigestOf(id, stamp), 0);
  return {
    names: { ids: entries.map(({ id }) => id), projects, stampsSum },
    numbers: Float64Array.from(COLUMNS.flatMap((column) => columns[column])),
  };
}

/** Documents are known by their numbers, which are in the archive's order. */
export class Catalogue {
  readonly count: number;
  /** Where each document begins among all the segment's tokens, and where the last one ends. */
  readonly documentStarts: Uint32Array;
  #entries: Entry[] | undefined;

  constructor(
    readonly names: Names,
    private readonly numbers: Float64Array,
  ) {
    this.count = names.ids.length;
    this.documentStarts = new Uint32Array(this.count + 1);
    this.documentStarts.set(this.#column('tokensEnd'), 1);
  }

  get entries(): Entry[] {
    this.#entries ??= this.names.ids.map((_, document) => ({
      ...this.placeOf(document),
      project: this.names.projects[this.#at('project', document)] ?? '',
      stamp: this.#at('stamp', document),
      digest: this.#at('digest', document),
    }));
    return this.#entries;
  }

  placeOf(document: number): Place {
    return { id: this.names.ids[document] ?? '', createdAt: this.#at('createdAt', document) };
  }

  /** Those of the projects, or all. */
  documentsOf(projects: ReadonlySet<string> | undefined): number[] {
    const all = this.names.ids.map((_, document) => document);
    if (!projects) return all;
    const isAllowed = this.names.projects.map((project) => projects.has(project));
    return all.filter((document) => isAllowed[this.#at('project', document)]);
  }

  /** `start` counts from the first document's text. */
  textPlaceOf(document: number): { start: number; length: number; sum: number } {
    const start = document === 0 ? 0 : this.#at('textEnd', document - 1);
    return { start, length: this.#at('textEnd', document) - start, sum: this.#at('textSum', document) };
  }

  #column(column: Column): Float64Array {
    const start = COLUMNS.indexOf(column) * this.count;
    return this.numbers.subarray(start, start + this.count);
  }

  #at(column: Column, document: number): number {
    return this.numbers[COLUMNS.indexOf(column) * this.count + document] ?? 0;
  }
}
