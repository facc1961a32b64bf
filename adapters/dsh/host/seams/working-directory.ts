import type { Context } from '../../cordis.js';
import type { Agent, Session } from './sessions.js';

/** Only in later 0.2, where a session can move, as into a worktree. Its header keeps the folder that it began in. */
interface WorkingDirectory {
  get(session: Session): string;
  set(agent: Agent, path: string): Promise<string>;
}

/** A fork is in the folder of its cut, and a new session in its workspace's. Returns whether it is now in the source's. */
export async function copyDirectory(ctx: Context, source: Session, child: Agent): Promise<boolean> {
  const directories = ctx.get('workingDirectory') as WorkingDirectory | undefined;
  if (!directories) return true;
  try {
    const wanted = directories.get(source);
    if (directories.get(child.session) !== wanted) await directories.set(child, wanted);
    return true;
  } catch {
    return false;
  }
}
