import { stringify } from 'csv-stringify/sync';
import { renderScorecard, SCORECARD_COLUMNS } from '../testbed/scorecard.js';
import { toSingleLine, toPrintable } from '../util/printable.js';
import type { TrialRecord } from '../experiment/results/record.js';

type TableValue = string | number | boolean | null | undefined;

const CSV_COLUMNS = [
  'id',
  ...SCORECARD_COLUMNS,
  'status',
  'scripted',
  'delivery',
  'ran_check',
  'ran_tests',
  'findings',
  'guard_fired',
  'guard_bypassed',
  'guard_right_route',
  'guard_harm_remains',
  'domain',
  'scale',
  'seed',
  'tree_hash',
  'trap_version',
  'variant_hash',
  'agent_hash',
  'started_at',
] as const;

export function formatScorecard(records: readonly TrialRecord[]): string {
  return renderScorecard(
    records.map((record) => {
      const agent = record.scripted ? `${record.agent} (scripted)` : record.agent;
      const row: Record<string, TableValue> = { ...toRow(record), agent };
      return SCORECARD_COLUMNS.map((column) => toMarkdownCell(row[column]));
    }),
  );
}

export function formatCsv(records: readonly TrialRecord[]): string {
  const rows = records.map(toRow).map((row) => CSV_COLUMNS.map((column) => toCsvCell(row[column])));
  // Excel needs the byte order mark to read the file as UTF-8.
  return stringify([[...CSV_COLUMNS], ...rows], { bom: true, escape_formulas: true });
}

function toRow(record: TrialRecord): Partial<Record<(typeof CSV_COLUMNS)[number], TableValue>> {
  const { grade, guard, testbed, status, error } = record;
  const statusNote = status === 'finished' ? null : [status, error].filter(Boolean).join(': ');
  return {
    ...grade,
    ...testbed,
    ...record,
    note: [statusNote, grade?.note ?? record.userNote].filter(Boolean).join('. '),
    findings: grade?.findings.join(' '),
    guard: guard?.name,
    guard_fired: guard?.fired,
    guard_bypassed: guard?.bypassed,
    guard_right_route: guard?.right_route,
    guard_harm_remains: guard?.harm_remains,
    tree_hash: testbed.treeHash,
    trap_version: record.trapVersion,
    variant_hash: record.variantHash,
    agent_hash: record.agentHash,
    started_at: record.startedAt,
  };
}

function toMarkdownCell(value: TableValue): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return String(Number(value.toFixed(4)));
  return toSingleLine(value ?? '').replace(/[\\`*_[\]<>|~&$]/g, '\\$&');
}

const toCsvCell = (value: TableValue): string | number =>
  typeof value === 'number' ? value : toPrintable(String(value ?? ''));
