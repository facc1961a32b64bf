/** Enough to hide the wait for each sync, and few enough to leave the runtime its share of Node's file threads. */
const AT_ONCE = 8;

/** Works on several items at once. After a failure none is begun, and it rejects once those under way have ended. */
export async function eachAtOnce<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const failures: unknown[] = [];
  async function drain(): Promise<void> {
    for (const item of queue) {
      await work(item).catch((error: unknown) => failures.push(error));
      if (failures.length > 0) return;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, drain));
  if (failures.length > 0) throw failures[0];
}
