type Fetch = (request: Request) => Promise<Response>;

const LISTS_FILES = /\/checkpoints\/preview$/;
const MAY_RESTORE = /\/(?:branches\/create|checkpoints\/restore)$/;

/**
 * The kit restores no file during a turn, and has the person wait. The demo opens on a turn that waits for them instead.
 * So it stops its agent once they confirm, and a dialog that they only look at leaves the plan open.
 */
export function stoppingFirst(fetch: Fetch, stopAgents: () => Promise<void>): Fetch {
  return async (request) => {
    const { pathname } = new URL(request.url);
    if (MAY_RESTORE.test(pathname)) await stopAgents();
    const response = await fetch(request);
    if (!LISTS_FILES.test(pathname) || !response.ok) return response;
    return Response.json({ ...((await response.json()) as object), isBusy: false });
  };
}
