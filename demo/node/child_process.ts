// A page starts no program. The host goes on as it does on a machine without git or a browser.
export const spawnSync = (): { status: null } => ({ status: null });

export function fork(): never {
  throw new Error('A page cannot start a program.');
}
