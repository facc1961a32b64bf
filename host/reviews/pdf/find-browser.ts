import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

const LINUX = [
  'microsoft-edge',
  'microsoft-edge-stable',
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
];
const MAC = ['Microsoft Edge', 'Google Chrome', 'Chromium'];
const WINDOWS = [
  'Microsoft\\Edge\\Application\\msedge.exe',
  'Google\\Chrome\\Application\\chrome.exe',
  'Chromium\\Application\\chrome.exe',
];

/** Where Edge, Chrome or Chromium may be, best first. */
export function browserPlaces(platform: string = process.platform, env: NodeJS.ProcessEnv = process.env): string[] {
  if (platform === 'win32') {
    const roots = [env['ProgramFiles(x86)'], env.ProgramFiles, env.LOCALAPPDATA].filter((root) => root !== undefined);
    return WINDOWS.flatMap((path) => roots.map((root) => win32.join(root, path)));
  }
  const applications = platform === 'darwin' ? ['/Applications', posix.join(homedir(), 'Applications')] : [];
  // A relative entry would run whatever the current project holds under that name.
  const folders = [
    ...(env.PATH ?? '').split(':').filter((folder) => posix.isAbsolute(folder)),
    '/usr/bin',
    '/snap/bin',
  ];
  return [
    ...MAC.flatMap((name) => applications.map((folder) => `${folder}/${name}.app/Contents/MacOS/${name}`)),
    ...LINUX.flatMap((name) => folders.map((folder) => posix.join(folder, name))),
  ];
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
