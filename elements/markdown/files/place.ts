import { ContextProvider, createContext } from '@lit/context';
import type { ReactiveElement } from 'lit';

/** What a document's relative links start from: the folder of its own file, then the session's. */
export interface Place {
  sessionId?: string | undefined;
  path?: string | undefined;
}

export const placeContext = createContext<Place | undefined, string>('review-kit/place');

/** Gives an element's `sessionId` and `path` to every document inside it. */
export function providePlace(host: ReactiveElement & Place, pathOf = (): Place['path'] => host.path): void {
  const provider = new ContextProvider(host, { context: placeContext });
  host.addController({
    hostUpdate() {
      const { sessionId } = host;
      const path = pathOf();
      const last = provider.value;
      if (last?.sessionId !== sessionId || last?.path !== path) provider.setValue({ sessionId, path });
    },
  });
}
