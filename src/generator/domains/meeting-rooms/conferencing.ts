import { defineAllocator, defineCatalogue, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, money, note, number, person, ref, text } = field;

export const conferencing: Area = {
  name: 'conferencing',
  about: 'Screens, cameras and the people who keep calls working.',
  entities: [
    defineCatalogue(
      'door panel',
      'The tablet outside a room that shows who has it.',
      {
        serial: code('PNL'),
        roomId: ref('room'),
        brightness: number(20, 100, 'percent'),
        releaseAfter: called('release delay', number(5, 20, 'minutes')),
        allowsWalkUps: flag,
      },
      {
        aka: ['signage', 'displays'],
        features: ['import', 'quality'],
        operations: ['toggle', 'reassign'],
        notes: {
          releaseAfter:
            'How long it waits for someone to check in before it offers the room to others.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'serial',
            message: 'That panel is already on another door',
            because: 'A panel asks for its room by serial, and would show whichever came first.',
          },
          {
            kind: 'min',
            field: 'releaseAfter',
            message: 'Wait at least {limit} minutes before releasing a room',
            because: 'People were losing their room while they queued for the lift.',
          },
          {
            kind: 'max',
            field: 'releaseAfter',
            message: 'Release an empty room within {limit} minutes',
            because: 'Any later and what is left of the slot is no use to anyone.',
          },
          {
            kind: 'min',
            field: 'brightness',
            message: 'Brightness has to be at least {limit}%',
            because: 'A dim panel looks switched off, and gets reported as broken.',
          },
        ],
      },
    ),
    defineCatalogue(
      'video kit',
      'The camera, microphones and codec in one room.',
      {
        model: text('Wide bar 120', 'Twin-camera rig', 'Tabletop puck'),
        roomId: ref('room'),
        microphones: number(1, 8, 'microphones', 'size'),
        warrantyEndsOn: called('warranty end date', date),
      },
      {
        aka: ['av', 'codecs'],
        features: ['reminders', 'export'],
        operations: ['reassign', 'review'],
        rules: [
          {
            kind: 'max',
            field: 'microphones',
            message: 'A kit takes {limit} microphones at most',
            because: 'The codec has no more inputs, and chaining them brings back the echo.',
          },
          {
            kind: 'max-length',
            field: 'model',
            message: 'Keep the model to {limit} characters',
            because: "It has to match the maker's name for it on a warranty claim.",
          },
        ],
      },
    ),
    defineCatalogue(
      'technician',
      'Someone who can run sound and video for a meeting.',
      {
        fullName: person,
        contactEmail: email,
        skill: choice('audio', 'streaming', 'lighting'),
        hourlyCost: money(25, 90),
      },
      {
        aka: ['operators', 'engineers'],
        features: ['import'],
        operations: ['review', 'reprice'],
        notes: {
          hourlyCost: 'What we pay their agency. Teams are not charged for it.',
        },
        rules: [
          {
            kind: 'max',
            field: 'hourlyCost',
            message: 'We pay {limit} an hour at most',
            because: 'That is the top rate in the agency agreement.',
          },
          {
            kind: 'unique',
            field: 'contactEmail',
            message: 'A technician with that address is on file',
            because: 'With two records, they can be booked for two calls at once.',
          },
        ],
      },
    ),
    defineAllocator(
      'technician callout',
      'A technician stands by for an important call.',
      {
        occasion: text('Investor call', 'All-hands stream', 'Remote board meeting'),
        technicianId: ref('technician'),
        remoteGuests: number(5, 600, 'people'),
        rehearsal: flag,
      },
      {
        aka: ['standby', 'concierge'],
        features: ['calendar', 'utilisation', 'reminders'],
        operations: ['check-in', 'extend', 'repeat'],
        rules: [
          {
            kind: 'notice',
            message: "Technicians need {limit} hours' notice",
            because: 'They test the room and the link beforehand, which is most of the job.',
          },
          {
            kind: 'max',
            field: 'remoteGuests',
            code: 'OVER_LICENCE',
            message: 'Our licence covers {limit} remote guests',
            because: 'The next person to join is turned away, and nobody in the room is told.',
          },
          {
            kind: 'max-duration',
            message: 'One technician can cover {limit} hours',
            because: 'They cannot leave the desk during a call, so a longer one needs two.',
          },
        ],
      },
    ),
    defineWorkflow(
      'firmware rollout',
      'New software for room devices, tried on a few first.',
      {
        release: text('Panel 4.2.1', 'Codec autumn patch', 'Camera 11.0'),
        deviceCount: number(4, 160, 'devices'),
        changes: note(
          'Fixes the echo in glass rooms',
          'Stops panels freezing at midnight',
          'Tracks speakers at the far end',
        ),
      },
      {
        pilot: ['planned', 'piloting'],
        widen: ['piloting', 'rolling-out'],
        finish: ['rolling-out', 'installed'],
        revert: ['piloting', 'rolling-out', 'reverted'],
      },
      {
        aka: ['ota', 'upgrades'],
        features: ['digest'],
        operations: ['watch', 'reopen'],
        notes: {
          pilot: 'Our own floor goes first, so that we are the ones who find out.',
          revert: 'Devices keep one earlier version, and no more.',
        },
        rules: [
          {
            kind: 'max',
            field: 'deviceCount',
            message: 'Update {limit} devices at most in one rollout',
            because:
              'If it goes wrong each one needs a visit, and that is what we can do before people arrive.',
          },
          {
            kind: 'min-length',
            field: 'changes',
            message: 'Say what changes, in {limit} characters or more',
            because: 'The help desk reads this when the calls start.',
          },
        ],
      },
    ),
    defineWorkflow(
      'meeting recording',
      'Video of a meeting, kept for a short while.',
      {
        title: text('September all-hands', 'Pricing workshop', 'Safety briefing'),
        roomId: ref('room'),
        runningTime: number(10, 180, 'minutes'),
        audience: choice('everyone', 'attendees', 'team'),
        deleteOn: called('deletion date', date),
      },
      {
        transcribe: ['uploaded', 'transcribed'],
        share: ['transcribed', 'shared'],
        erase: ['uploaded', 'transcribed', 'shared', 'erased'],
      },
      {
        aka: ['playback', 'captures'],
        features: ['search', 'reminders'],
        operations: ['postpone', 'tags'],
        notes: {
          erase: 'The transcript goes too. Only this record stays, to show that it was done.',
        },
        rules: [
          {
            kind: 'date-horizon',
            field: 'deleteOn',
            code: 'KEPT_TOO_LONG',
            message: 'Recordings are kept for {limit} days at most',
            because: 'That is what people are told when the recording starts.',
          },
          {
            kind: 'max',
            field: 'runningTime',
            message: 'A recording can run for {limit} minutes at most',
            because:
              'Longer ones were left running after everyone had gone, and caught the next meeting.',
          },
          {
            kind: 'lead-time',
            field: 'deleteOn',
            message: 'Keep a recording for at least {limit} days',
            because: 'Whoever missed the meeting needs time to watch it.',
          },
        ],
      },
    ),
  ],
};
