import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import type { Permissions } from './log/settings.js';
import type { Session } from './sessions.js';

interface Presets {
  names: readonly string[];
  resolve(name: string): Permissions;
  set(session: Session, name: string): void;
}

interface SandboxPolicy {
  resolve(request: { session: Session }): { workspaceRoot: string; additionalWritableRoots?: readonly string[] };
}

/** Read from the log, because `permissionPresets.current` takes events in 0.1 and a session later. */
function permissionsOf(session: Session): Permissions {
  return LogReader.of(session).settings.permissions;
}

const hasSameRules = (a: Permissions, b: Permissions): boolean => a.sandbox === b.sandbox && a.approval === b.approval;

function writableRoots(ctx: Context, session: Session): string[] {
  const policy = (ctx.get('sandboxPolicy') as SandboxPolicy | undefined)?.resolve({ session });
  return policy ? [policy.workspaceRoot, ...(policy.additionalWritableRoots ?? [])] : [];
}

/** A fork has the permissions of its cut, and a new session the default ones. Returns whether it now has the source's. */
export function copyPermissions(ctx: Context, source: Session, child: Session): boolean {
  const wanted = permissionsOf(source);
  // The preset's name matters too: `auto` adds a reviewer to rules that another preset shares.
  const matches = (): boolean => {
    const given = permissionsOf(child);
    return hasSameRules(given, wanted) && given.preset === wanted.preset;
  };
  try {
    const presets = ctx.get('permissionPresets') as Presets | undefined;
    const { preset = '' } = wanted;
    // Rules set one by one match no preset, and the preset last chosen may allow more than they do.
    if (!matches() && presets?.names.includes(preset) && hasSameRules(presets.resolve(preset), wanted))
      presets.set(child, preset);
    const allowed = writableRoots(ctx, source);
    return matches() && writableRoots(ctx, child).every((root) => allowed.includes(root));
  } catch {
    return false;
  }
}
