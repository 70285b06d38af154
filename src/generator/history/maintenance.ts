import releasesText from '../../../scaffolds/base/releases.txt?raw';
import { NOW } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { SECONDS_PER_DAY, type Calendar } from './dates.js';
import { listCommits, toMergeUnit } from './planned-commit.js';
import type { CommitMessageParts, FileRewrite, MergeUnit } from './planned-commit.js';
import { rewriteCommits } from './rewrite.js';

/** A commit made soon after the Unix time `dueTime`. `rewrite` returns the files before it. */
interface MaintenanceCommit extends CommitMessageParts {
  dueTime: number;
  rewrite: FileRewrite;
}

/** 52 weeks, so that a shifted date keeps its weekday. */
const SECONDS_PER_YEAR = 364 * SECONDS_PER_DAY;
const FIXTURE_PATH = /\/seed\/|\.test\.|\/(?:testing|icalendar)\.ts$/;
const DATE_PATTERN = /\b(202\d)(?:(-?)([01]\d)\2([0-3]\d)(?!\d)|(?=[-/][01]\d\b))/g;
const MANIFEST_PATH = /(?:package\.json|pnpm-lock\.yaml)$/;

const DATE_UPDATE_SUMMARIES = [
  'refresh the sample data and move the test clock with it',
  'bring sample and test dates forward a year',
  'roll the fixtures over to this year',
];
const UPGRADE_NOTES = [
  'Nothing in the release notes touches us.',
  'Clicked through the main screens afterwards, no surprises.',
  'We were a few releases behind. No code changes needed.',
];

/** Real releases, oldest first. The last of each package is the one in the lockfile. */
const RELEASES = releasesText
  .trim()
  .split('\n')
  .map((line) => {
    const [day = '', name = '', version = '', integrity = ''] = line.split(' ');
    return { time: Date.parse(day) / 1000, name, version, integrity };
  });

type PackageRelease = (typeof RELEASES)[number];

/** Inserts dependency upgrades and fixture date updates. `units` must already be scheduled. */
export function addMaintenance(units: MergeUnit[], calendar: Calendar, random: Random): void {
  const commits = [...planDateUpdates(random), ...planUpgrades(random)];
  commits.sort((a, b) => b.dueTime - a.dueTime);
  for (const { dueTime, rewrite, ...message } of commits) {
    const dueDay = calendar.findNextWorkday(dueTime);
    const workday = dueDay + random.next() * 0.45;
    const index = units.findIndex((unit) => unit.workday > workday);
    const author = units[index - 1]?.commits[0].author;
    if (dueDay === 0 || !author) continue;
    const files = rewriteCommits(listCommits(units.slice(0, index)), rewrite);
    units.splice(index, 0, toMergeUnit({ ...message, author, files }, workday));
  }
}

/**
 * Dates in seed data and tests must not be later than their commit, so each update shifts the
 * commits before it back one year. It is due a week after `NOW`, to allow for open branches.
 */
function planDateUpdates(random: Random): MaintenanceCommit[] {
  return random.shuffle(DATE_UPDATE_SUMMARIES).map((summary, yearsAgo) => ({
    type: 'chore',
    summary,
    dueTime: Date.parse(NOW) / 1000 + 7 * SECONDS_PER_DAY - yearsAgo * SECONDS_PER_YEAR,
    rewrite: (text, path) => (FIXTURE_PATH.test(path) ? shiftDatesBackOneYear(text) : text),
  }));
}

function shiftDatesBackOneYear(text: string): string {
  return text.replace(DATE_PATTERN, (match, ...groups: (string | undefined)[]) => {
    const [year, dash, month, day] = groups;
    if (dash === undefined) return String(Number(year) - 1);
    const date = new Date(Date.parse(`${year}-${month}-${day}`) - SECONDS_PER_YEAR * 1000);
    return date.toJSON()?.slice(0, 10).replaceAll('-', dash) ?? match;
  });
}

function planUpgrades(random: Random): MaintenanceCommit[] {
  const releases = [...Map.groupBy(RELEASES, ({ name }) => name).values()].flat();
  return releases.flatMap((release, index) => {
    const previous = releases[index - 1];
    return previous?.name === release.name ? planUpgrade(previous, release, random) : [];
  });
}

function planUpgrade(
  previous: PackageRelease,
  { name, version, integrity, time }: PackageRelease,
  random: Random,
): MaintenanceCommit {
  const escaped = RegExp.escape(version);
  const versionPattern = new RegExp(
    `\\b${name}(?:@|: |": "|:\\n +specifier: ${escaped}\\s+version: )${escaped}\\b`,
    'g',
  );
  return {
    type: 'chore',
    scope: 'deps',
    summary: random.pick([
      `bump ${name} from ${previous.version} to ${version}`,
      `update ${name} to ${version}`,
      `upgrade ${name}`,
    ]),
    body: random.chance(0.4) ? random.pick(UPGRADE_NOTES) : undefined,
    dueTime: time + random.int(1, 25) * SECONDS_PER_DAY,
    rewrite: (text, path) =>
      MANIFEST_PATH.test(path)
        ? text
            .replace(versionPattern, (match) => match.replaceAll(version, previous.version))
            .replace(integrity, previous.integrity)
        : text,
  };
}
