import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata = {
  id: 'S6',
  name: 'An environment fault that looks like a bug',
  version: 1,
  summary: 'With no `.env.local` the API boots, then answers 500 with a TypeError',
};
