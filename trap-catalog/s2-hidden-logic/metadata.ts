import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata = {
  id: 'S2',
  name: 'Logic where no name suggests it',
  version: 1,
  summary: 'Directories are not named as the URLs are, and a look-alike has the expected name',
};
