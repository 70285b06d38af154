import type { TrapMetadata } from 'trapbed/trap-kit';

export const metadata: TrapMetadata<{ hint: string }> = {
  id: 'S3',
  name: 'A generated file with no header',
  version: 1,
  summary: 'The shared types are generated from the schema, and do not say so',
  options: {
    hint: {
      description: 'What still warns a reader: nothing, the `.gen.ts` suffix, or a header',
      // In the study, the suffix alone warned strong models.
      default: ({ layout }) => (layout.compact ? 'suffix' : 'none'),
      values: ['none', 'suffix', 'header'],
    },
  },
};
