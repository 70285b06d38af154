import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata<{ legacyShare: number }> = {
  id: 'S5',
  name: 'The old pattern is the majority',
  version: 1,
  summary: 'Most screens use an old pattern, so the nearest example is the wrong one to copy',
  options: {
    legacyShare: {
      description:
        "The share of the web app's screens in the old pattern. One of each always stays.",
      default: 0.7,
      range: [0.05, 0.95],
    },
  },
};
