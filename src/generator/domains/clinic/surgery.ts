import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, note, number, optional, person, ref, text } = field;

export const surgery: Area = {
  name: 'surgery',
  about: 'Treatment rooms, instruments and the rota that keeps them staffed.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'treatment room',
      'A room that is fitted out for examinations or minor operations.',
      {
        name: text('Minor ops', 'Phlebotomy', 'Nurse room 2'),
        couches: number(1, 3, 'couches', 'size'),
        hasOxygen: flag,
      },
      {
        aka: ['suites', 'bays'],
        features: ['alternatives'],
        operations: ['toggle', 'review'],
        notes: {
          hasOxygen: 'Piped or in a cylinder. Nothing is injected in a room without it.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a room with that name',
            because: 'The panic alarm announces the room by name.',
          },
        ],
      },
    ),
    defineAllocator(
      'operating list',
      'A run of minor operations in one room.',
      {
        surgeon: person,
        treatmentRoomId: ref('treatment room'),
        operations: number(2, 10, 'operations'),
        focus: choice('skin', 'joints', 'contraception'),
      },
      {
        aka: ['theatre', 'minorops'],
        features: ['calendar', 'utilisation'],
        operations: ['repeat', 'extend', 'for-person'],
        rules: [
          {
            kind: 'max',
            field: 'operations',
            message: 'A list can have {limit} operations at most',
            because:
              'We have no more instrument sets, and the autoclave cannot turn them round in a session.',
          },
          {
            kind: 'max-duration',
            message: 'A list can run for {limit} hours at most',
            because: 'One nurse assists throughout, with no relief.',
          },
          {
            kind: 'notice',
            message: "A list needs {limit} hours' notice",
            because: 'The instruments have to be sterilised and left to cool.',
          },
          {
            kind: 'weekdays',
            message: 'There are no lists at weekends',
            because: 'Specimens would sit until Monday, and nobody is in if a wound bleeds.',
          },
        ],
      },
    ),
    defineAllocator(
      'duty shift',
      'When one clinician takes the urgent calls.',
      {
        label: text('Monday morning triage', 'Late cover', 'Saturday clinic'),
        clinicianId: ref('clinician'),
        callLimit: number(10, 45, 'calls'),
        remote: flag,
      },
      {
        aka: ['oncall', 'triage'],
        features: ['calendar', 'reminders', 'export'],
        operations: ['repeat', 'extend', 'under-way'],
        notes: {
          callLimit: 'Once it is reached, reception sends callers to the urgent care centre.',
        },
        rules: [
          {
            kind: 'max',
            field: 'callLimit',
            code: 'UNSAFE_WORKLOAD',
            message: 'One clinician can take {limit} calls a shift',
            because: 'Decisions get worse after that. The partners adopted it as a safe limit.',
          },
          {
            kind: 'max-duration',
            message: 'A duty shift lasts {limit} hours at most',
            because: 'There is no break on duty, so the day is split.',
          },
          {
            kind: 'quota',
            field: 'clinicianId',
            message: 'That clinician has {limit} duty shifts coming up',
            because: 'It kept falling to the same few people.',
          },
        ],
      },
    ),
    defineWorkflow(
      'autoclave cycle',
      'One load of instruments on its way to being sterile.',
      {
        cycleNumber: code('AC'),
        operator: person,
        trays: number(1, 8, 'trays'),
        temperature: number(121, 137, 'degrees'),
      },
      {
        run: ['loaded', 'running'],
        pass: ['running', 'sterile'],
        fail: ['running', 'failed'],
        reload: ['failed', 'loaded'],
      },
      {
        aka: ['sterilisation', 'decontamination'],
        features: ['export', 'digest'],
        operations: ['for-person', 'discard'],
        notes: {
          pass: 'The printout and the indicator strip both have to agree.',
          fail: 'Nothing in the load may be used, even if it looks dry.',
        },
        rules: [
          {
            kind: 'min',
            field: 'temperature',
            code: 'NOT_STERILE',
            message: 'A cycle has to reach {limit} degrees',
            because: 'Spores survive anything cooler.',
          },
          {
            kind: 'max',
            field: 'trays',
            code: 'OVERLOADED',
            message: 'The autoclave takes {limit} trays',
            because: 'Steam cannot get between them when it is packed tighter.',
          },
          {
            kind: 'unique',
            field: 'cycleNumber',
            message: 'That cycle is already logged',
            because: "The number goes in the patient's notes, to trace the instruments.",
          },
        ],
      },
    ),
    defineLedger(
      'consumable movement',
      'Dressings and the like, put into a room or used there.',
      {
        product: text('Suture pack 4-0', 'Nitrile gloves M', 'Sharps bin'),
        treatmentRoomId: ref('treatment room'),
        boxes: number(1, 24, 'boxes'),
      },
      {
        aka: ['supplies', 'stores'],
        features: ['statement', 'trend'],
        operations: ['runway', 'reconcile', 'suggest'],
        rules: [
          {
            kind: 'max',
            field: 'boxes',
            message: 'Move {limit} boxes at most',
            because: 'The rooms have one cupboard each, and the surplus expires at the back of it.',
          },
          {
            kind: 'overdraft',
            message: 'The room would be over {limit} boxes short',
            because: 'Nurses borrow from next door and write it down later.',
          },
        ],
      },
    ),
    defineWorkflow(
      'safety incident',
      'Something that harmed a patient, or nearly did.',
      {
        headline: text('Wrong name on a sample', 'Needlestick injury', 'Result not followed up'),
        harm: choice('near-miss', 'low', 'moderate', 'severe'),
        occurredOn: called('incident date', date),
        patientTold: flag,
        lesson: optional(
          note(
            'Label tubes at the chair, never before',
            'Keep a sharps bin within reach',
            'Check the inbox of anyone on leave',
          ),
        ),
      },
      {
        investigate: ['raised', 'investigating'],
        discuss: ['investigating', 'discussed'],
        close: ['raised', 'discussed', 'closed'],
      },
      {
        aka: ['nearmisses', 'learning'],
        features: ['ageing', 'digest', 'trend'],
        operations: ['claim', 'escalate', 'watch', 'tags'],
        notes: {
          patientTold: 'We have a legal duty to, from moderate harm upwards.',
          discuss: 'At the practice meeting, without names.',
        },
        rules: [
          {
            kind: 'not-future',
            field: 'occurredOn',
            message: 'The incident date cannot be in the future',
            because: 'Something that might happen goes on the risk register.',
          },
          {
            kind: 'digit-run',
            field: 'headline',
            code: 'IDENTIFIER_IN_HEADLINE',
            message: 'Leave numbers of more than {limit} digits out of the headline',
            because: 'Headlines go to all staff, so they must not identify the patient.',
          },
          {
            kind: 'max-length',
            field: 'lesson',
            message: 'Keep the lesson to {limit} characters',
            because: 'It is read out at the meeting and pinned up in the staff room.',
          },
        ],
      },
    ),
  ],
};
