import type { Person } from '../plan/blueprint.js';
import { Random } from '../plan/random.js';
import type { Signature } from '../../testbed/commit.js';
import type { MergeUnit } from './planned-commit.js';

export const SECONDS_PER_DAY = 86_400;
const SECONDS_PER_HOUR = 3600;
/** In days since 1970. Must be after `NOW` and after every release in `releases.txt`. */
const LAST_DAY = Date.UTC(2027, 0, 7) / 1000 / SECONDS_PER_DAY;
/** In UTC. `fraction` of each workday maps to these hours, and the rest to the evening. */
const OFFICE_HOURS = { start: 7.4, end: 16.4, fraction: 0.95 };
const EVENING_HOURS = 4.5;

const getWeekday = (epochDay: number): number => (epochDay + 4) % 7;

function isBusinessDay(epochDay: number): boolean {
  const date = new Date(epochDay * SECONDS_PER_DAY * 1000);
  const monthAndDay = (date.getUTCMonth() + 1) * 100 + date.getUTCDate();
  return getWeekday(epochDay) % 6 !== 0 && monthAndDay > 101 && monthAndDay < 1224;
}

/** Converts between Unix time and fractional workdays since the first commit. */
export class Calendar {
  readonly #epochDays = [LAST_DAY];

  constructor(workdayCount: number, random: Random) {
    for (let day = LAST_DAY - 1; this.#epochDays.length < workdayCount; day--) {
      if (random.chance(isBusinessDay(day) ? 0.94 : 0.02)) this.#epochDays.unshift(day);
    }
  }

  /** Returns the first workday that starts after `time`, or the last workday if none does. */
  findNextWorkday(time: number): number {
    const index = this.#epochDays.findIndex((day) => day * SECONDS_PER_DAY > time);
    return index === -1 ? this.#epochDays.length - 1 : index;
  }

  /** Most authors use Central European Time. The others are one hour east or west of it. */
  createSignature({ name, email }: Person, workday: number): Signature {
    const time = this.#toUnixTime(workday);
    const standardOffset = new Random(email).pick([0, 1, 1, 1, 1, 1, 1, 2]);
    return { name, email, time, utcOffset: `+0${standardOffset + Number(isSummerTime(time))}00` };
  }

  #toUnixTime(workday: number): number {
    const { start, end, fraction } = OFFICE_HOURS;
    const elapsed = workday % 1;
    const hour =
      elapsed < fraction
        ? start + (elapsed / fraction) * (end - start)
        : end + ((elapsed - fraction) / (1 - fraction)) * EVENING_HOURS;
    const epochDay = this.#epochDays[Math.floor(workday)] ?? LAST_DAY;
    return epochDay * SECONDS_PER_DAY + Math.floor(hour * SECONDS_PER_HOUR);
  }
}

/** Sets each unit's `workday`, within 60 to 520 workdays. A unit with more commits takes longer. */
export function scheduleUnits(units: readonly MergeUnit[], random: Random): Calendar {
  const workdayCount = Math.min(520, Math.max(60, Math.round(units.length * 1.15)));
  let total = 0;
  for (const unit of units) {
    unit.workday = total += (0.15 + 2 * random.next() ** 2) * Math.sqrt(unit.commits.length);
  }
  const end = workdayCount - 0.1 - random.next() * 0.4;
  for (const unit of units) unit.workday *= end / total;
  return new Calendar(workdayCount, random);
}

/** European summer time starts and ends at 01:00 UTC on the last Sundays of March and October. */
function isSummerTime(time: number): boolean {
  const year = new Date(time * 1000).getUTCFullYear();
  const getTransitionTime = (month: number): number => {
    const lastDay = Date.UTC(year, month, 0) / 1000 / SECONDS_PER_DAY;
    return (lastDay - getWeekday(lastDay)) * SECONDS_PER_DAY + SECONDS_PER_HOUR;
  };
  return time >= getTransitionTime(3) && time < getTransitionTime(10);
}
