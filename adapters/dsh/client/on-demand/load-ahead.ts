import { useEffect } from 'react';
import type { RowProps } from '../seams/chat-rows.js';

/** A turn that ends in a plan takes longer than this, and a quick answer should cost no script. */
const LONG_TURN_MS = 10_000;

/** Loads a module of the second script during a long turn, so that its views have rehearsed by the time they are wanted. */
export function useLoadAhead(useSession: RowProps['useSession'], load: () => Promise<unknown>): void {
  const isRunning = useSession(({ running }) => running);
  useEffect(() => {
    if (!isRunning) return undefined;
    // Whatever needs the module loads it again, and says what went wrong.
    const timer = setTimeout(() => void load().catch(() => undefined), LONG_TURN_MS);
    return () => clearTimeout(timer);
  }, [isRunning, load]);
}
