import type { BranchPort } from './branches/port.js';
import type { CheckpointPort } from './checkpoints/port.js';
import type { ClarifyPort } from './clarify/port.js';
import type { Diagnosis } from './contract/status.js';
import type { ObserverPort } from './observer/port.js';
import type { AgentPort, GatePort, InstructionPort, MessagePort, SessionPort } from './sessions/ports.js';

export type * from './branches/port.js';
export type * from './checkpoints/port.js';
export type * from './clarify/port.js';
export type * from './sessions/ports.js';

/** Where plan files may be read. */
export interface WorkspacePort {
  roots(): string[];
  sessionDirectory(sessionId: string): string | undefined;
  /** Where the file that a plan links to may be read, if not in the same places. */
  forLink?: ((address: string) => Promise<WorkspacePort | undefined>) | undefined;
}

/** Shapes what agents are told and may do. */
export interface GuidancePort extends InstructionPort, GatePort, ClarifyPort {}

/** What the host needs of an agent runtime. Each port is optional, and costs only what depends on it. */
export interface Ports {
  workspaces?: WorkspacePort;
  agent?: AgentPort;
  guidance?: GuidancePort;
  sessions?: SessionPort;
  messages?: MessagePort;
  branches?: BranchPort;
  checkpoints?: CheckpointPort;
  observer?: ObserverPort;
  diagnose?: () => Diagnosis;
}
