/*
 * A folder's object is JSON: its entries in the order of their names. A large folder is split into pages by the hash
 * of each name, so that one edit among thousands of siblings stores a few small objects.
 */
import type { PathState } from '../../../contract/checkpoints/states.js';
import { damaged, type Put } from './objects.js';

/** `tree` is the object of a folder. */
export type TreeEntry = [name: string, state: PathState, tree?: string];
export type Tree = { entries: TreeEntry[] } | { pages: string[] };
export type ReadTree = (hash: string) => Tree;

const MAX_ENTRIES = 64;
const PAGE_BITS = 4;
const PAGES = 2 ** PAGE_BITS;
const MAX_DEPTH = 32 / PAGE_BITS;

/** By FNV-1a, whose high bits are the better mixed. */
function pageOf(name: string, depth: number): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return (hash << (depth * PAGE_BITS)) >>> (32 - PAGE_BITS);
}

export function isPaged(entryCount: number): boolean {
  return entryCount > MAX_ENTRIES;
}

export function writeTree(entries: TreeEntry[], put: Put, depth = 0): string {
  const putTree = (tree: Tree): string => put(Buffer.from(JSON.stringify(tree)));
  if (!isPaged(entries.length) || depth === MAX_DEPTH) return putTree({ entries });
  const pages = Array.from({ length: PAGES }, (): TreeEntry[] => []);
  for (const entry of entries) pages[pageOf(entry[0], depth)]?.push(entry);
  return putTree({ pages: pages.map((page) => writeTree(page, put, depth + 1)) });
}

/** A record that names a file where a folder belongs is damaged too. */
export function parseTree(hash: string, bytes: Buffer): Tree {
  const text = bytes.toString();
  if (!/^\{"(?:entries|pages)":\[/.test(text)) throw damaged(hash);
  return JSON.parse(text) as Tree;
}

export function entryIn(hash: string, name: string, read: ReadTree, depth = 0): TreeEntry | undefined {
  const tree = read(hash);
  if ('entries' in tree) return tree.entries.find(([other]) => other === name);
  return entryIn(tree.pages[pageOf(name, depth)] as string, name, read, depth + 1);
}

export function entriesOf(tree: Tree, read: ReadTree): TreeEntry[] {
  return 'entries' in tree ? tree.entries : tree.pages.flatMap((page) => entriesOf(read(page), read));
}
