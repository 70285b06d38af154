const formatInteger = (number) => Math.round(number).toLocaleString('en');

export const formatTime = (ms) =>
  ms < 2000 ? `${formatInteger(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
export const formatMegabytes = (bytes) => `${formatInteger(bytes / 1e6)} MB`;

export const getFileRate = ({ files, ms }) => (files / ms) * 1000;
export const getByteRate = ({ bytes, ms }) => (bytes / ms) * 1000;
export const formatFileRate = (run) => `${formatInteger(run.files)} files in ${formatTime(run.ms)}`;
export const formatByteRate = (run) =>
  `${formatInteger(run.bytes / 1000)} kB in ${formatTime(run.ms)}`;

const formatResult = (ratio, target, met) => [ratio.toFixed(2), target, met ? 'met' : '**missed**'];

/** The last cells of a row: the ratio, its target, and whether it is met. */
export const checkMin = (min, ratio) => formatResult(ratio, `at least ${min}`, ratio >= min);
export const checkMax = (max, ratio) => formatResult(ratio, `at most ${max}`, ratio <= max);
export const formatRatio = (ratio) => [ratio.toFixed(2), '', ''];

/** A row that compares `ms` with `baselineMs`. Without `maxRatio` it has no target. */
export function createTimeRow(label, ms, baselineMs, maxRatio) {
  const result = maxRatio ? checkMax(maxRatio, ms / baselineMs) : formatRatio(ms / baselineMs);
  return [label, formatTime(ms), formatTime(baselineMs), ...result];
}

export const COMPARISON_HEADERS = ['Work', 'trapbed', 'Against', 'Ratio', 'Target', 'Result'];

export function formatTable(headers, rows) {
  return [headers, headers.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
