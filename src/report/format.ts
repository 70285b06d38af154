export const formatPercent = (fraction: number): string =>
  fraction > 0 && fraction < 0.005 ? 'under 1%' : `${Math.round(fraction * 100)}%`;

export const formatFraction = ({ count, total }: { count: number; total: number }): string =>
  `${count} of ${total}`;

export const formatInterval = ({ low, high }: { low: number; high: number }): string =>
  `${formatPercent(low)} to ${formatPercent(high)} (95% interval)`;

export const formatNumber = (value: number): string =>
  value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 });

export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatPValue = (p: number): string =>
  p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;

/** Formats a relative change: "23% more", "61% fewer". */
export const formatChange = (change: number): string =>
  `${formatPercent(Math.abs(change))} ${change < 0 ? 'fewer' : 'more'}`;
