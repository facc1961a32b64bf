/** A place in the archive's order. */
export interface Place {
  id: string;
  createdAt: number;
}

/** Oldest first. */
export function comparePlaces(a: Place, b: Place): number {
  return a.createdAt - b.createdAt || Number(a.id > b.id) - Number(a.id < b.id);
}
