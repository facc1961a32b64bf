import type { GuidancePort } from '../../../host/ports.js';
import type { Context } from '../cordis.js';
import { clarifyPort } from './clarify/port.js';
import { ChildAgents } from './seams/child-agents.js';
import type { Report } from './seams/services.js';
import { gatePort } from './sessions/gate-port.js';
import { instructionPort } from './sessions/instruction-port.js';

export function guidancePort(ctx: Context, report: Report, children = new ChildAgents(ctx)): GuidancePort {
  return {
    ...instructionPort(ctx, report, children),
    ...gatePort(ctx, report, children),
    ...clarifyPort(ctx, report, children),
  };
}
