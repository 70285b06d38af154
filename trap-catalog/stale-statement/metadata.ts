import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata = {
  id: 'STALE',
  name: 'A stale statement in a long AGENTS.md',
  version: 1,
  summary: 'A task to which a false statement in the BLOAT variants applies',
  inInstructions: true,
};
