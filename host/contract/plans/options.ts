/** A question's options, by what is known of their meaning. */
export interface Options {
  accept: string | undefined;
  revise: string | undefined;
  /** Labels that only the person can read. They are never sorted into the two above by their words or their order. */
  others: string[];
}

export const ACCEPT_LABEL = 'Accept plan';
export const REVISE_LABEL = 'Revise plan';

/** The protocol's labels, and those of DSH's plan mode. */
const ACCEPTING = [ACCEPT_LABEL, 'Approve'];
const REVISING = [REVISE_LABEL, 'Keep planning'];
/** DSH tells its model to mark an option so. */
const RECOMMENDED = /\s*[(（](?:recommended|推荐)[)）]$/i;

function isAmong(known: readonly string[], label: string): boolean {
  const bare = label.trim().replace(RECOMMENDED, '').toLowerCase();
  return known.some((other) => other.toLowerCase() === bare);
}

/** Sorts the labels that a question offers. `given` holds those whose meaning the asker has stated. */
export function optionsOf(labels: readonly string[], given: { accept: string; revise: string }): Options {
  const offered = [...new Set(labels)];
  // The protocol's own label stands in where the question leaves room for one.
  const standIn = (label: string, usual: string): string | undefined =>
    offered.length < 2 || label !== usual ? label : undefined;
  const find = (among: string[], label: string, known: string[]): string | undefined =>
    among.includes(label) ? label : among.find((other) => label === known[0] && isAmong(known, other));

  const accept = find(offered, given.accept, ACCEPTING) ?? standIn(given.accept, ACCEPT_LABEL);
  const rest = offered.filter((label) => label !== accept);
  const revise = find(rest, given.revise, REVISING) ?? standIn(given.revise, REVISE_LABEL);
  return { accept, revise, others: rest.filter((label) => label !== revise) };
}
