import type { Memory } from '../../host/contract/memory.js';
import type { MemoryStrings } from '../reviewing/memory-strings.js';

/** Memories under a heading for each scope, ready to paste into a file of instructions. */
export function memoriesMarkdown(memories: Memory[], strings: MemoryStrings): string {
  const sections = [...new Set(memories.map(({ project }) => project))].sort().map((scope) => {
    const items = memories
      .filter(({ project }) => project === scope)
      .map(({ text }) => `- ${text.replaceAll('\n', '\n  ')}\n`);
    return `## ${scope ? `\`${scope}\`` : strings.everywhere}\n\n${items.join('')}`;
  });
  return [`# ${strings.exportTitle}\n`, ...sections].join('\n');
}
