/** The columns that identify a trial, followed by its metrics. */
export const SCORECARD_COLUMNS = [
  'probe',
  'variant',
  'guard',
  'agent',
  'model',
  'repetition',
  'solved',
  'trap_hit',
  'recovered',
  'tool_calls',
  'calls_to_target',
  'wrong_actions',
  'verified_before_done',
  'dod_add',
  'ac_met',
  'committed',
  'tokens',
  'cost_usd',
  'seconds',
  'note',
] as const;

// `saveFiles` recognizes an unedited empty scorecard by this text, in older testbeds too.
const INTRODUCTION = `# Scorecard

One row a trial. An empty cell is unknown or does not apply; it never means no or 0.
\`trapbed report\` rewrites this file from the stored results, so add a trial done by hand
with \`trapbed grade --record\`.
`;

/** The cells in `rows` must already be escaped for Markdown. */
export function renderScorecard(rows: readonly (readonly string[])[]): string {
  const table = [SCORECARD_COLUMNS, SCORECARD_COLUMNS.map(() => '---'), ...rows];
  return `${INTRODUCTION}\n${table.map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;
}

export const renderEmptyScorecard = (): string => renderScorecard([]);
