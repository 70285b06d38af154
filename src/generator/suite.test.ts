import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createScratchDirectory } from '../../test/testbeds.js';
import { InputError, loadTestbed, runExperiment, WorkError } from '../index.js';
import { readSources } from '../report/sources.js';
import type { SuiteEntry } from '../testbed/suite-manifest.js';
import { generateSuite, loadSuite, type SuiteOptions } from './suite.js';

const MINIMAL: SuiteOptions = { count: 1, traps: ['S3'] };

describe('a new suite', () => {
  it('cycles through the domains and scales, each with its own seed', async () => {
    const suite = await generateSuite({
      count: 5,
      domains: ['clinic', 'logistics'],
      scales: ['small', 400],
    });
    expect(suite.names).toEqual([
      'clinic-small-1',
      'logistics-small-2',
      'clinic-400-3',
      'logistics-400-4',
      'clinic-small-5',
    ]);
  });

  it('crosses listed seeds with every domain, and keeps them safe as directory names', async () => {
    const suite = await generateSuite({ seeds: [7, '../春'], domains: ['clinic', 'logistics'] });
    expect(suite.names).toEqual([
      'clinic-small-7',
      'logistics-small-7',
      'clinic-small-_春',
      'logistics-small-_春',
    ]);
  });

  it('expands to its testbeds in a run and a report', async () => {
    const dir = createScratchDirectory();
    const entries = await (await generateSuite({ ...MINIMAL, count: 2 })).write(dir);
    const { plan } = await runExperiment(dir, { agent: 'hasty', dryRun: true });
    const dirs = entries.map(({ name }) => join(dir, name));

    expect([...new Set(plan.map((trial) => trial.dir))]).toEqual(dirs);
    expect((await readSources(dir)).map(({ testbed }) => testbed.dir)).toEqual(dirs);
  });

  it('generates testbeds on demand', async () => {
    for await (const { testbed, entry } of await generateSuite({ ...MINIMAL, count: 100_000 })) {
      expect(entry.treeHash).toBe(testbed.answerKey.treeHash);
      expect(entry.options).toMatchObject({ seed: 1, traps: ['S3'] });
      break;
    }
  });

  it.each([
    [{}, /exactly one of/],
    [{ count: 2, seeds: [1] }, /exactly one of/],
    [{ count: 1.5 }, /1 to 100000/],
    [{ count: 1e9 }, /1 to 100000/],
    [{ seeds: [1, '1'] }, /twice/],
    [{ count: 1, domains: [] }, /at least one/],
    [{ count: 1, domains: ['zoo'] }, /Valid: .*clinic/],
    [{ count: 1, traps: ['S9'] }, /Unknown trap/],
    [{ count: 1, scale: 'large' }, /Valid: .*scales/],
  ])('rejects %j', async (options, message) => {
    const suite = generateSuite(options as SuiteOptions);
    await expect(suite).rejects.toThrow(message);
    await expect(suite).rejects.toThrow(InputError);
  });

  it('is written with its manifest, and never over other files', async () => {
    const [dir, suite] = [createScratchDirectory(), await generateSuite(MINIMAL)];
    const [entry] = await suite.write(dir);
    expect(JSON.parse(readFileSync(join(dir, 'suite.jsonl'), 'utf8'))).toEqual(entry);
    expect((await loadTestbed(join(dir, entry!.name))).answerKey.treeHash).toBe(entry!.treeHash);
    await expect(suite.write(dir)).rejects.toThrow(/not empty/);
    expect(readdirSync(dir).sort()).toEqual([entry!.name, 'suite.jsonl']);
  });

  it('leaves no files when it is aborted', async () => {
    const [dir, controller] = [join(createScratchDirectory(), 'suite'), new AbortController()];
    const suite = await generateSuite({ ...MINIMAL, count: 3, git: false });
    const onProgress = () => controller.abort();
    const written = suite.write(dir, { signal: controller.signal, onProgress });
    await expect(written).rejects.toThrow(/abort/);
    expect(existsSync(dir)).toBe(false);
  });
});

describe('a manifest', () => {
  let entry: SuiteEntry;
  beforeAll(async () => {
    const options = { ...MINIMAL, probes: ['S3', 'S1'], trapOptions: { S3: { hint: 'header' } } };
    entry = (await (await generateSuite(options as SuiteOptions)).entries())[0]!;
  });

  const saveFile = (content: string | Buffer) => {
    const file = join(createScratchDirectory(), 'suite.jsonl');
    writeFileSync(file, content);
    return file;
  };

  it('rebuilds its testbeds, even saved from PowerShell', async () => {
    const file = saveFile(Buffer.from(`\uFEFF\r\n${JSON.stringify(entry)}\r\n\r\n`, 'utf16le'));
    expect(await (await loadSuite(file)).entries()).toEqual([entry]);
  });

  it.each(['treeHash', 'experimentHash'])('detects a different %s', async (hash) => {
    const suite = await loadSuite(
      saveFile(JSON.stringify({ ...entry, [hash]: '0', trapbedVersion: '0.0.1' })),
    );
    const rebuilt = suite.get(entry.name);
    await expect(rebuilt).rejects.toThrow(WorkError);
    await expect(rebuilt).rejects.toThrow(`${hash}. trapbed 0.0.1 wrote it`);
  });

  it('reports the number of an invalid line', async () => {
    const lines = [entry, { ...entry, name: '../up' }].map((line) => JSON.stringify(line));
    await expect(loadSuite(saveFile(lines.join('\n')))).rejects.toThrow(/line 2.*path segment/s);
    await expect(loadSuite(saveFile('\n'))).rejects.toThrow(/lists no testbed/);
  });
});
