import { KitError } from '../contract/errors.js';
import { overviewOf, type Memory, type MemoryOverview } from '../contract/memory/index.js';
import type { Memories } from './memories.js';
import type { Projects, Settled } from './projects.js';

/** What the person does in the list of memories. */
export class MemoryList {
  constructor(
    private readonly memories: Memories,
    private readonly projects: Projects,
    private readonly budget: number,
    private readonly workspaces: () => string[],
  ) {}

  /** Where a memory can be put, besides everywhere. */
  projectsIn({ memories, whereabouts }: Settled): string[] {
    const open = this.workspaces().map((folder) => whereabouts.projectOf(folder));
    return [...new Set([...memories.map(({ project }) => project), ...open])].filter(Boolean).sort();
  }

  async overview(): Promise<MemoryOverview> {
    const settled = await this.projects.settle();
    const hasProblems = this.memories.hasProblems();
    const warnings = await this.projects.warnings(settled);
    return { ...overviewOf(settled.memories, this.budget, this.projectsIn(settled)), hasProblems, warnings };
  }

  async save({ id, ...fields }: Pick<Memory, 'text' | 'project'> & { id?: string | undefined }): Promise<void> {
    const known = id === undefined ? [] : await this.#versionsOf(id);
    const [latest] = known;
    const now = Date.now();
    const formerProject = latest?.project === fields.project ? latest.formerProject : undefined;
    const saved = { id: crypto.randomUUID(), createdAt: now, ...latest, ...fields, formerProject, updatedAt: now };
    await this.memories.write(
      [saved],
      known.filter((each) => each.project !== saved.project),
    );
    await this.projects.settle();
  }

  async delete(id: string): Promise<void> {
    await this.memories.write([], await this.#versionsOf(id));
  }

  /** Those that were deleted meanwhile are passed over. */
  async move(ids: string[], project: string): Promise<void> {
    const wanted = new Set(ids);
    const found = (await this.memories.all()).filter(({ id }) => wanted.has(id));
    if (found.length === 0)
      throw new KitError('NOT_FOUND', 'These memories have been deleted.', { params: { reason: 'memories-deleted' } });
    const moving = found.filter((each) => each.project !== project);
    await this.memories.move(new Map(moving.map((each) => [each, { project, formerProject: undefined }])));
    await this.projects.settle();
  }

  /** Newest first. A move to another project that was cut short leaves two. */
  async #versionsOf(id: string): Promise<Memory[]> {
    const found = (await this.memories.all()).filter((memory) => memory.id === id);
    if (found.length === 0)
      throw new KitError('NOT_FOUND', 'This memory has been deleted.', { params: { reason: 'memory-deleted' } });
    return found;
  }
}
