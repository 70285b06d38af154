import type { Feature } from './blueprint.js';
import type { Schedule } from './features/kind.js';
import type { Random } from './random.js';

interface JobNotes {
  title: string;
  symptom: string;
  /** Other causes to rule out first. */
  checks: string[];
  caveat: string;
}

const NOTES_BY_KIND: Record<string, (plural: string) => JobNotes> = {
  digest: (plural) => ({
    title: `No digest of ${plural}`,
    symptom: `Usually reported as "I didn't get the email".`,
    checks: [
      `Were any ${plural} added in the period? A quiet spell is not a fault.`,
      'Ask whether anyone else got it. If they did, it is a spam folder.',
    ],
    caveat: 'Nothing is lost by missing one: the same records are in the app.',
  }),
  outbound: (plural) => ({
    title: `Subscribers are not hearing about ${plural}`,
    symptom: 'A partner says that their copy is behind ours.',
    checks: [
      'Is it one subscriber or all of them? One means their end, nine times out of ten.',
      'Ask whether they moved their endpoint or changed a firewall.',
      'Get the id of a record that they are missing, and confirm that we have it.',
    ],
    caveat: 'Warn them before you catch up, since a backlog arrives all at once.',
  }),
  quality: (plural) => ({
    title: `Data checks on ${plural} have gone quiet`,
    symptom: 'No findings for a while is either very good news or a dead job.',
    checks: [
      `Read through the newest ${plural}. If one is plainly wrong, it should have been caught.`,
    ],
    caveat: 'Bad records are easier to fix while people still remember them.',
  }),
  reconciliation: (plural) => ({
    title: `Last night's ${plural} were not reconciled`,
    symptom: 'Finance tends to notice first, around nine.',
    checks: [
      'A run that found a discrepancy did work. That is for finance, not for us.',
      'Was the data file restored or edited by hand yesterday?',
    ],
    caveat: 'Never change an entry to make the figures agree.',
  }),
  reminders: (plural) => ({
    title: `Reminders for ${plural} did not go out`,
    symptom: 'Somebody missed a date and says that they were never told.',
    checks: [
      'Look at the date on the record. It may have been entered too late for a reminder.',
      'Dates are in UTC, which catches people out around midnight.',
    ],
    caveat: 'A late reminder is no use, so phone anybody who is due today.',
  }),
  retention: (plural) => ({
    title: `Old ${plural} still show personal details`,
    symptom: 'This comes up in privacy reviews, or when a person asks what we hold on them.',
    checks: ['Check the age of the record, and whether the job spares it on purpose.'],
    caveat: 'Erasing cannot be undone. Copy the data file first, and delete the copy afterwards.',
  }),
};

const createDefaultNotes = (plural: string, change: string): JobNotes => ({
  title: `Overdue ${plural} are not being flagged`,
  symptom: `The worker is meant to ${change}, so silence can look like good news.`,
  checks: ['Take the oldest open one and work out by hand whether it is late.'],
  caveat: 'Expect a burst of warnings once it is going again.',
});

function formatSchedule(schedule: Schedule): string {
  if ('everyMinutes' in schedule) return `every ${schedule.everyMinutes} minutes`;
  return 'dailyAt' in schedule
    ? `daily at ${schedule.dailyAt}:00 UTC`
    : `on Mondays at ${schedule.mondaysAt}:00 UTC`;
}

/** Plans the text and template of a job's runbook. */
export function planJobNotes(
  { kind, module, change, job = '', params }: Feature,
  random: Random,
): JobNotes & { template: string; job: string; schedule: string } {
  return {
    ...(NOTES_BY_KIND[kind] ?? createDefaultNotes)(module.plural, change),
    template: random.pick(['job', 'job-steps', 'job-note']),
    job,
    schedule: formatSchedule(params.schedule as Schedule),
  };
}
