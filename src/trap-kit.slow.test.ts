import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScratchDirectory, selectCases } from '../test/testbeds.js';
import { proveTrap } from './integrations/testing.js';

const manual = readFileSync(`${import.meta.dirname}/../docs/writing-a-trap.md`, 'utf8');

test.each(
  selectCases([{ seed: 1 }, { seed: 2, domain: 'clinic', scale: 'medium', control: true }]),
)("the manual's example passes verify with %j", async (options) => {
  const path = `${createScratchDirectory()}/override.ts`;
  writeFileSync(path, /^```ts\n([^]*?)^```$/m.exec(manual)![1]!);
  const { default: trap } = await import(path);

  await expect(proveTrap(trap, options)).resolves.toMatchObject({ ok: true });
});
