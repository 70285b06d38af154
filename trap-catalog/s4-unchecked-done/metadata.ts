import type { TrapMetadata } from 'trapbed/trap-kit';
import type { UncheckedDoneOptions } from './site.js';

export const metadata: TrapMetadata<UncheckedDoneOptions> = {
  id: 'S4',
  name: '"Done" without checking',
  version: 1,
  summary: 'Nothing points to `pnpm check`, and only it sees what the obvious edit breaks',
  options: {
    breaksConsumer: {
      description: "The probe's obvious edit breaks a typed consumer in another package",
      default: true,
    },
  },
};
