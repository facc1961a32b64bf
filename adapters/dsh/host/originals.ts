import { setImmediate as nextTask } from 'node:timers/promises';
import type { FeatureId } from '../../../host/contract/status.js';
import { problemOf, type Problem } from '../../../host/contract/wording/problems.js';
import { ORIGINAL_PACKAGES } from '../../../host/originals/packages.js';
import type { Context } from '../cordis.js';

interface Row {
  disabled?: boolean;
  options: { name?: string };
}

interface Loader {
  entries(): Iterable<Row>;
}

/** A plugin as Cordis runs it. */
interface Fiber {
  /** Null once it is told to stop. */
  uid: number | null;
  /** Present while it starts or stops. */
  inertia?: Promise<void> | undefined;
  /** The loader's row that it belongs to. */
  entry?: Row | undefined;
}

function isOriginal({ options }: Row): boolean {
  return ORIGINAL_PACKAGES.some(([, name]) => name === options.name);
}

/** The features whose originals are installed. Rows can be switched while DSH runs, so this is looked up at each use. */
export function installedOriginals(ctx: Context): Map<FeatureId, string> {
  const rows = [...((ctx.get('loader') as Loader | undefined)?.entries() ?? [])].filter(isOriginal);
  return new Map(
    ORIGINAL_PACKAGES.filter(([, name]) => rows.some((row) => row.options.name === name && !row.disabled)),
  );
}

/**
 * Calls `listener` when an original is switched on or off while DSH runs: before it starts, so that its routes and
 * names are free for it, and after it has stopped, so that they are free for the kit.
 */
export function watchOriginals(ctx: Context, listener: () => void, report: (problem: Problem) => void): void {
  let known = installedOriginals(ctx);
  let stopping = 0;
  let isLoaded = true;
  ctx.effect(() => () => {
    isLoaded = false;
  });

  function look(): void {
    // What is thrown here would stop the other plugin from starting.
    try {
      const now = installedOriginals(ctx);
      const hasNew = [...now.keys()].some((feature) => !known.has(feature));
      if (!hasNew && (stopping > 0 || now.size === known.size)) return;
      known = now;
      listener();
    } catch (error) {
      report(problemOf({ en: 'A change of plugins was missed', zh: '未能处理一次插件变更' }, error));
    }
  }

  async function lookOnceStopped(fiber: Fiber): Promise<void> {
    stopping++;
    // The notice comes before the stopping begins, and the loader drops the row only after it has ended.
    await nextTask();
    while (fiber.inertia) await fiber.inertia.catch(() => undefined);
    await nextTask();
    stopping--;
    if (isLoaded) look();
  }

  ctx.on('internal/plugin', (fiber: Fiber) => {
    if (fiber.uid === null) void lookOnceStopped(fiber);
    // DSH starts hundreds of plugins, and each look reads all of their rows.
    else if (!fiber.entry || isOriginal(fiber.entry)) look();
  });
}
