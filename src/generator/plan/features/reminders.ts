import { toPascalCase } from '../../../util/text.js';
import { getDateFields } from '../fields.js';
import { addArticle } from '../prose.js';
import { planJobFiles } from './files.js';
import { sampleSteps, type FeatureKind } from './kind.js';
import { formatRecipient } from './subject.js';

export const reminders: FeatureKind = {
  name: 'reminders',
  topic: 'reminders',
  directories: ['reminders'],
  isDefault: () => true,
  design(subject, random) {
    const { module, entity, date, states, parent, money, person } = subject;
    const hasTimeSlot = entity.kind === 'allocator';
    if (entity.kind === 'ledger' || !(hasTimeSlot || date)) return undefined;
    // Whether the date is an event or deadline rather than an expiry.
    const isEvent =
      hasTimeSlot ||
      (states !== undefined &&
        getDateFields(entity, 'deadline').some((deadline) => deadline === date));
    const time = hasTimeSlot ? 'T14:00:00.000Z' : '';
    const steps = [
      states?.done && 'open-only',
      ...sampleSteps(random, 1, 3, ['quiet-hours', 'grace-period', 'soonest-first']),
      ...sampleSteps(random, 2, 4, [
        'closed-day',
        !hasTimeSlot && 'time-left',
        isEvent && 'same-day',
        hasTimeSlot && 'last-change',
        parent && 'parent-line',
        isEvent && money && 'amount-line',
        person && 'greeting',
      ]),
    ];
    return {
      change:
        date && !hasTimeSlot
          ? `send reminders before the ${date.label} of ${addArticle(module.name)}`
          : `send reminders of upcoming ${module.plural}`,
      steps,
      files: planJobFiles('helpers', 'send'),
      job: {
        symbol: `send${toPascalCase(module.name)}Reminders`,
        schedule: { everyMinutes: random.pick([15, 30, 60]) },
      },
      view: {
        noticeDays: isEvent ? random.int(1, hasTimeSlot ? 2 : 5) : random.pick([14, 21, 30]),
        duePhrase: date && !hasTimeSlot ? `the ${date.label} is` : `your ${module.name} is on`,
        recipient: formatRecipient(subject),
        tomorrow: `2026-09-16${time}`,
        distantDate: `2027-02-10${time}`,
        quietStartHour: random.int(19, 22),
        graceHours: random.pick([2, 4, 6, 12]),
      },
    };
  },
};
