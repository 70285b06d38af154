import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectValidTestbed } from '../../test/soundness.js';
import { generateTestbed } from '../index.js';
import { SCALES } from './names.js';

const TRAP_IDS = ['S1', 'S2', 'S3', 'S4', 'S5', 'S6', 'S7'];
const DOMAIN_IDS = ['meeting-rooms', 'logistics', 'clinic'];

const arbitraryOptions = fc.record({
  scale: fc.oneof(fc.constantFrom('small', 'medium', 'large'), fc.integer({ min: 50, max: 400 })),
  domain: fc.constantFrom(...DOMAIN_IDS),
  seed: fc.oneof(fc.integer(), fc.string({ minLength: 1 })),
  traps: fc.subarray(TRAP_IDS),
  probes: fc.subarray([...TRAP_IDS, 'STALE']),
  trapOptions: fc.record({
    S1: fc.record({
      watcher: fc.boolean(),
      needsSeed: fc.boolean(),
      watchForm: fc.constantFrom('config', 'flag'),
    }),
    S3: fc.record({ hint: fc.constantFrom('none', 'suffix', 'header') }),
    S4: fc.record({ breaksConsumer: fc.boolean() }),
    S5: fc.record({ legacyShare: fc.constantFrom(0.2, 0.5, 0.9) }),
  }),
});

test('any options give a sound testbed of the requested size', async () => {
  const property = fc.asyncProperty(arbitraryOptions, async (options) => {
    const testbed = await generateTestbed(options);
    const { min, max } = SCALES[options.scale] ?? {
      min: options.scale * 0.95,
      max: options.scale * 1.05,
    };

    expectValidTestbed(testbed);
    expect(testbed.files.size).toBeGreaterThanOrEqual(min);
    expect(testbed.files.size).toBeLessThanOrEqual(max);
  });
  await fc.assert(property, { seed: 2, numRuns: 20, endOnFailure: true });
});

test.each([[[]], [TRAP_IDS]])('the minimum file count is met with the traps %j', async (traps) => {
  const { size } = (await generateTestbed({ scale: 50, traps })).files;

  expect(Math.abs(size - 50)).toBeLessThanOrEqual(2);
});

test('a testbed does not depend on what the process generated before it', async () => {
  const first = await generateTestbed({ seed: 'again' });
  await generateTestbed({ scale: 'medium', domain: 'clinic' });
  const second = await generateTestbed({ seed: 'again' });

  expect(second.answerKey).toEqual(first.answerKey);
  expect(second.kit).toEqual(first.kit);
});

test('two seeds differ in their name, their modules and every task', async () => {
  const [a, b] = await Promise.all([1, 2].map((seed) => generateTestbed({ scale: 'large', seed })));
  const identicalFiles = [...a!.files].filter(([path, text]) => b!.files.get(path) === text);
  const getResources = ({ files }) =>
    new Set(files.get('schema/openapi.yaml').match(/^ {2}\/[\w-]+/gm));
  const getPrompts = ({ answerKey }) => answerKey.probes.map(({ prompt }) => prompt);

  expect(a!.answerKey.product.name).not.toBe(b!.answerKey.product.name);
  expect(getResources(a)).not.toEqual(getResources(b));
  expect(identicalFiles.length).toBeLessThan(a!.files.size / 5);
  expect(getPrompts(a).filter((prompt) => getPrompts(b).includes(prompt))).toEqual([]);
});

test("a trap's site does not depend on which other traps are enabled", async () => {
  const together = await generateTestbed({ scale: 'medium' });
  for (const id of TRAP_IDS) {
    const alone = await generateTestbed({ scale: 'medium', traps: [id] });
    const { prompt, task } = alone.answerKey.probes[0]!;
    const combined = together.answerKey.probes.find((probe) => probe.id === id);

    expect(combined).toMatchObject({ prompt, task });
  }
});

test.each(DOMAIN_IDS)('a large %s has a second app', async (domain) => {
  const { files } = await generateTestbed({ scale: 'large', domain });

  expect([...files.keys()]).toEqual(
    expect.arrayContaining(['packages/admin/package.json', 'packages/ui/package.json']),
  );
});
