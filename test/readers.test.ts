import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../src/util/errors.js';
import { createSuiteEntry, readSuiteManifest } from '../src/testbed/suite-manifest.js';
import { generateTestbed } from '../src/generator/generate.js';
import { formatJson } from '../src/util/json.js';
import { loadTestbed } from '../src/testbed/load.js';
import { readResults } from '../src/experiment/results/store.js';
import { readConfig } from '../src/experiment/run/config.js';
import { readTranscript } from '../src/grading/transcript/read.js';
import { transcriptSchema } from '../src/grading/transcript/steps.js';
import { ablateVariant } from '../src/grading/trial/ablate.js';
import { readVariantFile } from '../src/testbed/variant.js';
import { createHelpfulSectionRecords } from './report/stored.js';
import { createScratchDirectory } from './testbeds.js';

const testbed = await generateTestbed({ traps: ['S3'], git: false });
const record = createHelpfulSectionRecords()[0]!;
const LOG_DIRECTORY = join(import.meta.dirname, '../src/grading/transcript/fixtures/recorded');

interface ReaderCase {
  name: string;
  sample: string;
  /** Writes the reader's other inputs to `dir`, and returns the path of the file under test. */
  setUp?: (dir: string) => string | Promise<string>;
  read: (file: string, dir: string) => Promise<unknown>;
  runCount?: number;
}

const READERS: ReaderCase[] = [
  {
    name: 'an experiment',
    sample: 'testbeds: demo\nagent:\n  command: my-agent\nprobes:\n  - S3\nrepetitions: 2\n',
    read: async (file) => (await readConfig(file)).settings,
  },
  {
    name: 'an AGENTS.md',
    sample: '---\nname: x\n---\n# Notes\n\n## Tests\n\n```sh\n# all\n```\n\n## Café\n\nBe brief.\n',
    read: async (file) => ablateVariant(await readVariantFile(testbed, file)),
  },
  {
    name: "a suite's manifest",
    sample: `${JSON.stringify(createSuiteEntry('first', testbed))}\n`.repeat(2),
    read: readSuiteManifest,
  },
  {
    name: 'a record',
    sample: formatJson(record),
    setUp: (dir) => join(dir, 'results', record.id, 'record.json'),
    read: (_, dir) => readResults(dir),
  },
  {
    name: 'an answer key',
    sample: formatJson(testbed.answerKey),
    setUp: async (dir) => join((await testbed.write(dir)).dir, 'experiment/answer-key.json'),
    read: async (_, dir) => (await loadTestbed(dir)).answerKey,
    runCount: 25,
  },
  ...readdirSync(LOG_DIRECTORY)
    .filter((name) => name.endsWith('-edit.jsonl'))
    .map((name) => ({
      name: `the log ${name}`,
      sample: readFileSync(join(LOG_DIRECTORY, name), 'utf8'),
      read: async (file: string) => transcriptSchema.parse(await readTranscript(file)),
      runCount: 40,
    })),
];

async function createReader({ setUp = (dir) => join(dir, 'given'), read }: ReaderCase) {
  const dir = createScratchDirectory();
  const file = await setUp(dir);
  mkdirSync(dirname(file), { recursive: true });
  return (content: string | Buffer) => {
    writeFileSync(file, content);
    return read(file, dir);
  };
}

/** Generates copies of `sample` with some JSON values or text ranges replaced. */
function createCorruptedArbitrary(sample: string) {
  const values = [...sample.matchAll(/(?<=": ?)(?:"(?:\\.|[^"\\])*"|[\w.-]+|\[\]|\{\})/g)];
  const span = fc.tuple(fc.nat(sample.length), fc.nat(40));
  const value = fc.nat().map((n) => values[n % values.length]!);
  const range = values[0]
    ? fc.oneof(
        span,
        value.map((v) => [v.index, v[0].length]),
      )
    : span;
  const specialText = fc.constantFrom(
    '',
    '\n',
    '\0',
    '*a',
    '&a ',
    '!!set ',
    '{{x}}',
    '# ',
    'null',
    '1e999',
  );
  const text = fc.oneof(specialText, fc.json({ maxDepth: 2 }), fc.string({ unit: 'binary' }));
  return fc
    .array(fc.tuple(range, text), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits
        .sort(([[a]], [[b]]) => b! - a!)
        .reduce(
          (result, [[index, size], replacement]) =>
            result.slice(0, index) + replacement + result.slice(index! + size!),
          sample,
        ),
    );
}

test.each(READERS)('$name parses identically in every encoding', async (reader) => {
  const read = await createReader(reader);
  const expected = await read(reader.sample);
  const windows = `\uFEFF${reader.sample.replaceAll('\n', '\r\n')}`;
  const utf16 = Buffer.from(windows, 'utf16le');
  for (const encoded of [windows, utf16, Buffer.from(utf16).swap16()]) {
    expect(await read(encoded)).toEqual(expected);
  }
});

test.each(READERS)('$name, when corrupted, yields a result or an InputError', async (reader) => {
  const read = await createReader(reader);
  const property = fc.asyncProperty(createCorruptedArbitrary(reader.sample), async (text) => {
    await read(text).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
  });
  await fc.assert(property, { seed: 1, numRuns: reader.runCount ?? 100, endOnFailure: true });
});
