import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactStream } from './output.js';

test('a secret is redacted across any chunk boundary', async () => {
  const parts = fc.array(fc.constantFrom('sk-é1', 'sk-', 's', '日', '\n'));
  const property = fc.asyncProperty(parts, fc.integer({ min: 1, max: 9 }), async (words, size) => {
    const bytes = Buffer.from(words.join(''));
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const output = await text(Readable.from(chunks).pipe(createRedactStream(['sk-é1'])));
    expect(output).toBe(words.join('').replaceAll('sk-é1', '[redacted]'));
  });
  await fc.assert(property, { seed: 1 });
});
