import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { createCell, createRecord } from '../../test/report/simulate.js';
import {
  createHelpfulSectionRecords,
  INJECTION_TEXT,
  writeTestbedWithRecords,
} from '../../test/report/stored.js';
import { SCORECARD_COLUMNS } from '../testbed/scorecard.js';
import { recordTrial } from '../experiment/results/manual.js';
import { compareResults } from './compare-results.js';
import { writeReport } from './report.js';
import { formatReport } from './terminal.js';

const readText = (...path: string[]) => readFile(join(...path), 'utf8');
const parseTableRows = (markdown: string) =>
  markdown
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2);

it('writes one row per trial, including manual trials, and a suggested file', async () => {
  const testbed = await writeTestbedWithRecords(createHelpfulSectionRecords());
  const grade = createRecord('S3', 'S3').grade!;
  await recordTrial(testbed, { grade, diff: '', note: 'tried in an editor' });
  const report = await writeReport(testbed.dir);
  const rows = parseTableRows(await readText(testbed.dir, 'experiment/scorecard.md'));
  expect(rows).toHaveLength(7);
  expect(rows[6]).toMatch(/by-hand.*tried in an editor/);
  expect(report.subjects).toContain('by-hand');
  expect(await readText(testbed.dir, 'AGENTS.suggested.md')).toContain(
    testbed.answerKey.sections.find(({ id }) => id === 'S3')!.body.trim(),
  );
  expect(JSON.parse(await readText(testbed.dir, 'report.json')).advice).toEqual(report.advice);
});

it('escapes names and notes in the terminal, the scorecard and the CSV', async () => {
  const records = createHelpfulSectionRecords(INJECTION_TEXT);
  const { dir } = await writeTestbedWithRecords(records, INJECTION_TEXT);
  const summary = formatReport(await writeReport(dir));
  const scorecard = await readText(dir, 'experiment/scorecard.md');
  const csv = await readText(dir, 'report.csv');
  expect(stripVTControlCharacters(summary)).toContain('red a|b next');
  for (const text of [summary, scorecard, csv]) {
    for (const control of ['\u001b[31m', '\u001b]', '\u0007', '\r'])
      expect(text).not.toContain(control);
  }
  expect(scorecard).not.toMatch(/(?<!\\)<img/);
  for (const row of parseTableRows(scorecard))
    expect(row.split(/(?<!\\)\|/)).toHaveLength(SCORECARD_COLUMNS.length + 2);
  const rows = parse<Record<string, string>>(csv, { bom: true, columns: true });
  expect(rows).toHaveLength(6);
  expect(rows[0]).toMatchObject({
    note: expect.stringMatching(/^'=cmd.*"alert\(1\)"/),
    trap_hit: 'true',
    dod_add: '',
  });
});

it('overwrites its own files, and backs up an edited one', async () => {
  const { dir } = await writeTestbedWithRecords(createHelpfulSectionRecords());
  await writeReport(dir);
  expect((await writeReport(dir, { decidingModel: 'simulated' })).notices).toEqual([]);
  await writeFile(join(dir, 'experiment/scorecard.md'), 'my own rows');
  expect((await writeReport(dir)).notices.join()).toContain('scorecard.yours-1.md');
  expect(await readText(dir, 'experiment/scorecard.yours-1.md')).toBe('my own rows');
});

it('writes nothing when there are no results', async () => {
  const { dir } = await writeTestbedWithRecords([]);
  expect(formatReport(await writeReport(dir))).toContain('no results yet');
  expect(existsSync(join(dir, 'report.html'))).toBe(false);
});

it('pools directories, counting a copied trial once and two that share an id twice', async () => {
  const first = createCell('S3', 'S3', 1, 2);
  const rerun = createRecord('S3', 'S3', { id: first[0]!.id });
  const a = await writeTestbedWithRecords(first);
  const b = await writeTestbedWithRecords([first[1]!, rerun]);
  const report = await writeReport([a, b.dir], { out: join(a.dir, '..', 'pooled') });
  expect(new Set(report.cells[0]!.trialIds).size).toBe(3);
  expect(report.written.every((path) => path.includes('pooled') && existsSync(path))).toBe(true);
});

it('compares with a saved report.json, even in UTF-16, and rejects other files', async () => {
  const before = await writeTestbedWithRecords(createCell('S3', 'ours', 0, 8));
  const after = await writeTestbedWithRecords(createCell('S3', 'ours', 8, 8));
  const saved = join(before.dir, 'baseline.json');
  await writeFile(saved, `\uFEFF${JSON.stringify(await writeReport(before), null, 2)}`, 'utf16le');
  expect((await compareResults(saved, after.dir)).worse).toBe(true);
  await expect(compareResults(join(before.dir, 'report.csv'), after)).rejects.toThrow(
    /not a report\.json/,
  );
});

it('writes a page with the error and no verdict when every trial errored', async () => {
  const errored = createRecord('S3', 'S3', { status: 'errored', error: 'Invalid API key' });
  const { dir } = await writeTestbedWithRecords([{ ...errored, grade: null }]);
  expect((await writeReport(dir)).suggestedAgentsFile).toBeNull();
  expect(await readText(dir, 'report.html')).toMatch(/no verdict[^]*Invalid API key/);
  expect(await readText(dir, 'experiment/scorecard.md')).toContain('errored: Invalid API key');
  await expect(writeReport(dir, { out: join(dir, 'report.csv') })).rejects.toMatchObject({
    name: 'InputError',
  });
});
