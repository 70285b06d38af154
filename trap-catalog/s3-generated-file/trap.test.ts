import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';

test.each([
  [{ traps: [] }, 'api-types.gen.ts', true],
  [{ traps: ['S3'] }, 'api-types.gen.ts', false],
  [{ traps: ['S3'], scale: 'medium' }, 'api-types.ts', false],
  [{ traps: ['S3'], trapOptions: { S3: { hint: 'none' } } }, 'api-types.ts', false],
  [{ traps: ['S3'], trapOptions: { S3: { hint: 'header' } } }, 'api-types.ts', true],
])('%j gives %s, header: %s', async (options, name, header) => {
  const { files, answerKey } = await generateTestbed(options);
  const path = `packages/shared/src/${name}`;
  const imported = [...files.values()].flatMap(
    (text) => text.match(/shared\/api-types[.\w]*/g) ?? [],
  );

  expect(answerKey.generated[0]!.path).toBe(path);
  expect(files.get(path)!.startsWith('// Generated')).toBe(header);
  expect(files.get('scripts/gen-types.ts')!.includes('Do not edit')).toBe(header);
  expect(new Set(imported.filter((item) => !item.endsWith('.ts')))).toEqual(
    new Set([`shared/${name.slice(0, -3)}`]),
  );
});
