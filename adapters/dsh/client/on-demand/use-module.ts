import { useEffect, useState } from 'react';

/** A quicker load shows no state, so that nothing flashes. */
const SLOW_MS = 300;

export interface Loading {
  phase: 'starting' | 'slow' | 'failed' | 'retrying';
  error?: unknown;
  retry: () => void;
}

/**
 * Makes a hook that loads a module of the second script when its component first shows. After a failure only `retry`,
 * or showing the component anew, loads again, so nothing that the person asked for long ago happens by itself.
 */
export function onDemand<Module>(load: () => Promise<Module>): () => [Module | undefined, Loading] {
  let loaded: Module | undefined;

  return function useModule() {
    const [module, setModule] = useState(loaded);
    const [attempt, setAttempt] = useState(0);
    const [progress, setProgress] = useState<Omit<Loading, 'retry'>>({ phase: 'starting' });

    useEffect(() => {
      if (module) return undefined;
      let isCurrent = true;
      const timer = attempt === 0 ? setTimeout(() => setProgress({ phase: 'slow' }), SLOW_MS) : undefined;
      load().then(
        (value) => {
          loaded = value;
          if (isCurrent) setModule(value);
        },
        (error: unknown) => {
          clearTimeout(timer);
          if (isCurrent) setProgress({ phase: 'failed', error });
        },
      );
      return () => {
        isCurrent = false;
        clearTimeout(timer);
      };
    }, [module, attempt]);

    function retry(): void {
      if (progress.phase !== 'failed') return;
      setProgress({ phase: 'retrying' });
      setAttempt(attempt + 1);
    }
    return [module, { ...progress, retry }];
  };
}
