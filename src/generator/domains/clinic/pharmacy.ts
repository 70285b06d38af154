import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const pharmacy: Area = {
  name: 'pharmacy',
  about: 'The medicines that we hold on site, and how they are kept safe.',
  entities: [
    defineCatalogue(
      'formulary item',
      'A medicine that the practice has agreed to stock.',
      {
        genericName: text(
          'Lidocaine 1%',
          'Insulin glargine',
          'Morphine sulfate 10 mg',
          'Salbutamol nebules',
        ),
        packSize: number(5, 100, 'units', 'size'),
        packPrice: money(2, 140),
        storage: choice('shelf', 'fridge', 'locked-cabinet'),
        controlled: flag,
      },
      {
        aka: ['drugs', 'dispensary'],
        features: ['import', 'search', 'export'],
        operations: ['reprice', 'review', 'toggle'],
        derived: { unitPrice: 'packPrice / packSize' },
        notes: {
          genericName: 'Never the brand, which changes with the wholesaler.',
          controlled: 'Every ampoule in or out goes in the register.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'genericName',
            message: 'That medicine is already in the formulary',
            because:
              'Stock would be split between the two, and neither balance would match the shelf.',
          },
          {
            kind: 'max',
            field: 'packPrice',
            message: 'Packs over {limit} are ordered for a named patient',
            because: 'We cannot afford to have them expire on the shelf.',
          },
          {
            kind: 'cap-when',
            field: 'packSize',
            when: 'locked-cabinet',
            message: 'Packs for the cabinet hold {limit} at most',
            because: 'Every one is counted by hand at each check.',
          },
        ],
      },
    ),
    defineLedger(
      'cabinet entry',
      'A line in the drugs register, which a second person witnesses.',
      {
        witness: person,
        formularyItemId: ref('formulary item'),
        ampoules: number(1, 20, 'ampoules'),
        batch: code('LOT'),
      },
      {
        aka: ['register', 'narcotics'],
        features: ['reconciliation', 'statement', 'export'],
        operations: ['reconcile', 'runway', 'for-person'],
        notes: {
          witness: 'Saw it drawn up or put away. Never the person who did it.',
        },
        rules: [
          {
            kind: 'max',
            field: 'ampoules',
            message: 'One entry can be {limit} ampoules at most',
            because: 'The register has a line for each box, so that a batch can be traced.',
          },
        ],
      },
    ),
    defineCatalogue(
      'vaccine fridge',
      'A fridge that has to stay between two and eight degrees.',
      {
        label: text('Treatment room A', 'Dispensary tall', 'Branch surgery'),
        volume: number(40, 400, 'litres', 'size'),
        calibratedOn: called('calibration date', date),
      },
      {
        aka: ['coldchain', 'coolers'],
        features: ['export'],
        operations: ['review'],
        notes: {
          calibratedOn: 'Of the thermometer, by an outside firm.',
        },
        rules: [
          {
            kind: 'backdating',
            field: 'calibratedOn',
            code: 'CALIBRATION_LAPSED',
            message: 'It has to have been calibrated in the last {limit} days',
            because:
              'Otherwise its log proves nothing, and the makers will not stand behind the stock.',
          },
          {
            kind: 'not-future',
            field: 'calibratedOn',
            message: 'Enter the last calibration, not the next',
            because: 'The sticker shows both dates.',
          },
          {
            kind: 'min',
            field: 'volume',
            message: 'A vaccine fridge holds at least {limit} litres',
            because: 'Smaller ones are domestic models, which freeze at the back.',
          },
        ],
      },
    ),
    defineWorkflow(
      'temperature excursion',
      'A fridge left its range, so its stock is held until the maker advises.',
      {
        discoveredBy: person,
        vaccineFridgeId: ref('vaccine fridge'),
        peak: called('peak temperature', number(9, 25, 'degrees')),
        duration: number(20, 900, 'minutes'),
        cause: optional(
          note(
            'Door left ajar after the flu clinic',
            'Power cut over the weekend',
            'Plug knocked out by the cleaner',
          ),
        ),
      },
      {
        quarantine: ['noticed', 'quarantined'],
        release: ['quarantined', 'released'],
        discard: ['noticed', 'quarantined', 'discarded'],
      },
      {
        aka: ['quarantine', 'breaches'],
        features: ['export', 'digest'],
        operations: ['escalate', 'watch', 'claim'],
        notes: {
          quarantine: 'Bag it and label it, but keep it cold. It is often still usable.',
          duration: 'Since the last good reading, if nobody knows when it began.',
        },
        rules: [
          {
            kind: 'min',
            field: 'duration',
            message: 'Under {limit} minutes is not an excursion',
            because: 'The air warms up whenever the door is open, but the vials do not.',
          },
          {
            kind: 'max',
            field: 'peak',
            code: 'DISCARD_STOCK',
            message: 'Above {limit} degrees, discard the stock',
            because: 'No maker has stability data for that, so there is nothing to wait for.',
          },
        ],
      },
    ),
    defineWorkflow(
      'medicine recall',
      'The maker wants a batch taken off the shelves.',
      {
        batch: code('LOT'),
        formularyItemId: ref('formulary item'),
        severity: choice('labelling', 'harmful', 'life-threatening'),
        actBy: called('deadline', date),
      },
      {
        locate: ['announced', 'located'],
        withdraw: ['located', 'withdrawn'],
        close: ['announced', 'withdrawn', 'closed'],
      },
      {
        aka: ['alerts', 'withdrawals'],
        features: ['priority', 'reminders'],
        operations: ['claim', 'escalate'],
        notes: {
          locate: "Doctors' bags too, and the branch surgery.",
        },
        rules: [
          {
            kind: 'unique',
            field: 'batch',
            message: 'That batch has been recalled already',
            because: 'The same notice reaches us from the maker, the wholesaler and the regulator.',
          },
          {
            kind: 'date-horizon',
            field: 'actBy',
            message: 'Act within {limit} days',
            because: 'Even the mildest class of recall allows no longer.',
          },
        ],
      },
    ),
    defineWorkflow(
      'medication review',
      'A pharmacist goes through all that a patient takes.',
      {
        pharmacist: person,
        patientId: ref('patient'),
        medicineCount: number(3, 18, 'medicines', 'setting'),
        advice: note(
          'Stop the second antacid',
          'Move the statin to bedtime',
          'Check kidney function before renewing',
        ),
      },
      {
        begin: ['due', 'in-progress'],
        propose: ['in-progress', 'changes-proposed'],
        agree: ['in-progress', 'changes-proposed', 'agreed'],
      },
      {
        aka: ['polypharmacy', 'optimisation'],
        features: ['ageing', 'overview'],
        operations: ['next-in-queue', 'for-person'],
        notes: {
          propose: 'The pharmacist advises. Only the prescriber changes anything.',
        },
        rules: [
          {
            kind: 'min',
            field: 'medicineCount',
            message: 'Reviews are for patients on {limit} medicines or more',
            because: 'Fewer are checked by the doctor when they are renewed.',
          },
          {
            kind: 'max-length',
            field: 'advice',
            message: 'Keep the advice to {limit} characters',
            because: "It arrives as a task in the doctor's inbox, where long ones are put off.",
          },
        ],
      },
    ),
  ],
};
