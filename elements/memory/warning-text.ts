import type { MemoryWarning } from '../../host/contract/memory/index.js';
import { projectName } from '../foundation/project-name.js';
import type { MemoryStrings } from './strings.js';

export function warningText({ kind, project, folder = '', count }: MemoryWarning, strings: MemoryStrings): string {
  if (kind === 'missing') return strings.missing(project, count);
  const name = (path: string): string => projectName(path, [project, folder]);
  return kind === 'parted' ? strings.parted(name(folder), name(project), count) : strings.crowded(name(project), count);
}
