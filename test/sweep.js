// Verifies random testbeds: npm run sweep -- [--cases 30] [--seed N]
// With no arguments, it then runs the slow tests, with the cases that each commit omits.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import * as fc from 'fast-check';
import { generateTestbed, verifyTestbed } from '../dist/index.js';

const { values } = parseArgs({
  options: {
    cases: { type: 'string', default: '30' },
    seed: { type: 'string', default: String(randomInt(1e6)) },
  },
});

const arbitraryOptions = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  domain: fc.constantFrom('meeting-rooms', 'logistics', 'clinic'),
  scale: fc.constantFrom('small', 'medium', 'large'),
  traps: fc.subarray(['S1', 'S2', 'S3', 'S4', 'S5', 'S6', 'S7']),
});
const cases = await fc.sample(arbitraryOptions, {
  numRuns: Number(values.cases),
  seed: Number(values.seed),
  unbiased: true,
});

async function findFailures(options) {
  const { checks } = await verifyTestbed(await generateTestbed(options));
  return checks
    .filter(({ ok }) => !ok)
    .map(({ id, claim, reasons }) => [`${id ?? 'All'}: ${claim}`, ...reasons].join('\n    '));
}

console.log(`Sweep seed ${values.seed}`);
let failed = 0;
for (const options of cases) {
  const { seed, domain, scale, traps } = options;
  const failures = await findFailures(options).catch((error) => [String(error)]);
  const flags = `--scale ${scale} --domain ${domain} --seed ${seed} --traps ${traps.join() || 'none'}`;
  console.log([`${failures.length > 0 ? '✗' : '✓'} ${flags}`, ...failures].join('\n  '));
  if (failures.length > 0) failed++;
}
console.log(`${cases.length - failed} passed, ${failed} failed`);

if (process.argv.length === 2) {
  const options = { stdio: 'inherit', env: { ...process.env, TRAPBED_SWEEP: '1' } };
  if (spawnSync('npx', ['vitest', 'run', '--project=slow'], options).status !== 0) failed++;
}
process.exitCode = failed > 0 ? 1 : 0;
