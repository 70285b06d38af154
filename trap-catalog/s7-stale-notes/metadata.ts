import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata = {
  id: 'S7',
  name: 'A ticket that stale notes contradict',
  version: 1,
  summary: '`TODO.md` and comments give older values than the ticket, which nothing points to',
};
