import { NOW } from './blueprint.js';

export const HOUR = 60;
export const DAY = 24 * HOUR;

const NOW_MS = Date.parse(NOW);

/** The ISO timestamp `minutes` after `NOW`, which is a Tuesday at 08:00 UTC. */
export const getTimestampAt = (minutes: number): string =>
  new Date(NOW_MS + minutes * 60_000).toISOString();

export const getDateAt = (days: number): string => getTimestampAt(days * DAY).slice(0, 10);

/** The calendar days from `NOW` to the `n`th working day; a negative `n` counts backwards. */
export const getWorkdayOffset = (n: number): number => n + 2 * Math.floor((n + 1) / 5);

export const createTimeSlot = (
  start: number,
  minutes = HOUR,
): { startsAt: string; endsAt: string } => ({
  startsAt: getTimestampAt(start),
  endsAt: getTimestampAt(start + minutes),
});
