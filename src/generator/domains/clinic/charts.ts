import { defineCatalogue, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, note, number, optional, person, ref, text } =
  field;

export const charts: Area = {
  name: 'charts',
  about: 'What we know about each patient, and who may see it.',
  entities: [
    defineCatalogue(
      'allergy',
      'A substance that a patient has reacted to.',
      {
        substance: text('Penicillin', 'Latex', 'Iodine contrast', 'Peanuts'),
        patientId: ref('patient'),
        severity: choice('mild', 'moderate', 'anaphylaxis'),
        confirmed: flag,
      },
      {
        aka: ['sensitivities', 'reactions'],
        features: ['outbound', 'quality'],
        operations: ['toggle', 'suggest'],
        notes: {
          confirmed:
            'By a test or a witnessed reaction. An unconfirmed one is still a reason not to prescribe.',
          severity: 'The worst reaction so far, which says little about the next.',
        },
        rules: [
          {
            kind: 'min-length',
            field: 'substance',
            message: 'Write the substance out, in {limit} characters or more',
            because: 'Prescribers read this in a hurry, and must not have to guess.',
          },
          {
            kind: 'word-count',
            field: 'substance',
            code: 'ONE_SUBSTANCE_EACH',
            message: 'Use {limit} words at most, and one entry for each substance',
            because: 'The second item in a list gets overlooked.',
          },
        ],
      },
    ),
    defineCatalogue(
      'vital reading',
      'Measurements taken at one sitting.',
      {
        takenBy: called('nurse', person),
        patientId: ref('patient'),
        systolic: called('systolic pressure', number(90, 180, 'mmHg')),
        diastolic: called('diastolic pressure', number(50, 110, 'mmHg')),
        pulse: number(45, 130, 'bpm'),
        takenOn: called('reading date', date),
      },
      {
        aka: ['observations', 'obs'],
        features: ['import', 'export'],
        operations: ['for-person'],
        derived: { pulsePressure: 'systolic - diastolic' },
        notes: {
          systolic: 'Seated and rested. Of several readings, the lowest.',
        },
        rules: [
          {
            kind: 'max',
            field: 'systolic',
            code: 'SEE_DOCTOR_NOW',
            message: 'Over {limit} mmHg, fetch the duty doctor',
            because: 'A reading that high must not be filed for someone to find later.',
          },
          {
            kind: 'min',
            field: 'pulse',
            message: 'A pulse under {limit} needs an ECG first',
            because: 'The cuff miscounts an irregular beat.',
          },
          {
            kind: 'not-future',
            field: 'takenOn',
            message: 'The reading date cannot be in the future',
            because: 'It would stay on top of the chart as the latest.',
          },
          {
            kind: 'backdating',
            field: 'takenOn',
            message: 'Readings over {limit} days old go in the notes',
            because: 'The chart would present them as current.',
          },
        ],
      },
    ),
    defineWorkflow(
      'care plan',
      'Goals agreed with a patient who has a long-term condition.',
      {
        condition: text('Type 2 diabetes', 'Asthma', 'Heart failure'),
        patientId: ref('patient'),
        clinicianId: ref('clinician'),
        goal: note(
          'Walk for thirty minutes on five days a week',
          'No night-time symptoms by spring',
          'Weigh daily and ring if up two kilos',
        ),
        reviewOn: date,
      },
      {
        agree: ['proposed', 'active'],
        suspend: ['active', 'on-hold'],
        resume: ['on-hold', 'active'],
        complete: ['active', 'achieved'],
      },
      {
        aka: ['chronic', 'pathways'],
        features: ['reminders', 'calendar', 'ageing'],
        operations: ['postpone', 'watch', 'duplicate'],
        notes: {
          goal: "In the patient's own words, and something that they can check for themselves.",
          suspend: 'For a stay in hospital, whose plan takes over.',
        },
        rules: [
          {
            kind: 'date-horizon',
            field: 'reviewOn',
            message: 'Review the plan within {limit} days',
            because: 'We are only funded for plans that are kept under review.',
          },
          {
            kind: 'quota',
            field: 'patientId',
            message: 'That patient has {limit} plans waiting to be agreed',
            because: 'Nobody can work on so many goals at once.',
          },
          {
            kind: 'max-length',
            field: 'goal',
            message: 'Keep the goal to {limit} characters',
            because: 'It goes on a card for the fridge door.',
          },
        ],
      },
    ),
    defineWorkflow(
      'sick note',
      'Certifies that a patient cannot work for a time.',
      {
        serial: code('MED'),
        patientId: ref('patient'),
        daysOff: called('length', number(3, 90, 'days', 'setting')),
        lightDuties: flag,
      },
      {
        sign: ['requested', 'signed'],
        issue: ['signed', 'issued'],
        refuse: ['requested', 'refused'],
      },
      {
        aka: ['certificates', 'fitness'],
        features: ['ageing', 'service-level'],
        operations: ['next-in-queue', 'bulk-transition'],
        notes: {
          lightDuties: 'Fit for some work. If the employer has none to offer, it counts as unfit.',
        },
        rules: [
          {
            kind: 'min',
            field: 'daysOff',
            code: 'SELF_CERTIFY',
            message: 'Under {limit} days, patients certify themselves',
            because:
              "Employers ask for notes that the law does not require, and each takes a doctor's time.",
          },
          {
            kind: 'max',
            field: 'daysOff',
            message: 'One note covers {limit} days at most',
            because: 'The patient has to be seen again before any more.',
          },
          {
            kind: 'unique',
            field: 'serial',
            message: 'That serial is on another note',
            because: 'Employers ring us to check a note by its serial.',
          },
        ],
      },
    ),
    defineWorkflow(
      'chart transfer',
      'Sends the notes of a patient on to their new practice.',
      {
        destination: text('Weir Road Surgery', 'Castle Medical Group', 'Northgate Health'),
        patientId: ref('patient'),
        secureEmail: email,
        paperFolders: optional(number(1, 5, 'folders')),
      },
      {
        redact: ['requested', 'redacted'],
        send: ['redacted', 'sent'],
        acknowledge: ['sent', 'received'],
      },
      {
        aka: ['deductions', 'leavers'],
        features: ['service-level', 'ageing'],
        operations: ['claim', 'escalate'],
        notes: {
          redact: 'Takes out what is about other people, and anything given in confidence.',
          acknowledge: 'We stay responsible for the notes until they confirm.',
        },
        rules: [
          {
            kind: 'email-domain',
            field: 'secureEmail',
            code: 'INSECURE_ADDRESS',
            message: 'Notes cannot be sent to that address',
            because: 'Those inboxes can be read by anyone who knows the name.',
          },
          {
            kind: 'max',
            field: 'paperFolders',
            message: "The courier's bag takes {limit} folders",
            because: 'More has to go in a sealed crate, booked separately.',
          },
        ],
      },
    ),
    defineWorkflow(
      'screening invitation',
      'Asks a patient to come for a check that their age calls for.',
      {
        programme: text('Bowel screening', 'Cervical screening', 'Diabetic eye check'),
        patientId: ref('patient'),
        channel: choice('letter', 'text-message', 'phone'),
        dueOn: date,
      },
      {
        post: ['queued', 'invited'],
        remind: ['invited', 'reminded'],
        attend: ['invited', 'reminded', 'attended'],
        lapse: ['reminded', 'lapsed'],
      },
      {
        aka: ['recall', 'prompts'],
        features: ['reminders', 'overview', 'forecast'],
        operations: ['bulk-transition', 'postpone'],
        notes: {
          lapse: 'They are asked again in the next round. It is not an opt-out.',
        },
        rules: [
          {
            kind: 'lead-time',
            field: 'dueOn',
            message: 'Give the patient at least {limit} days',
            because: 'The leaflet has to reach them in time to decide.',
          },
          {
            kind: 'date-horizon',
            field: 'dueOn',
            message: 'Invite {limit} days ahead at most',
            because: 'Earlier invitations are put in a drawer and forgotten.',
          },
        ],
      },
    ),
  ],
};
