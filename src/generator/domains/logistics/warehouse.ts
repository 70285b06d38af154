import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, number, person, ref, text } = field;

export const warehouse: Area = {
  name: 'warehouse',
  about: 'Goods that we store for customers between journeys.',
  entities: [
    defineCatalogue(
      'storage bin',
      'One addressable place in the racking.',
      {
        label: code('BIN'),
        depotId: ref('depot'),
        level: number(1, 7, 'levels'),
        weightLimit: number(250, 1500, 'kg', 'size'),
        climate: choice('ambient', 'chilled', 'frozen'),
      },
      {
        aka: ['racking', 'locations'],
        features: ['import', 'alternatives'],
        operations: ['reassign'],
        notes: {
          level: 'Counted from the floor, which is the first.',
          weightLimit: 'From the load notice on the end of the rack.',
        },
        rules: [
          {
            kind: 'max',
            field: 'level',
            code: 'OUT_OF_REACH',
            message: 'The reach trucks go up to level {limit}',
            because: 'Anything put higher needs a hired machine to get it down.',
          },
          {
            kind: 'max',
            field: 'weightLimit',
            code: 'OVER_BEAM_RATING',
            message: 'No beam is rated for more than {limit} kg',
            because: 'Put-away trusts this figure, and an overloaded beam brings down the bay.',
          },
          {
            kind: 'unique',
            field: 'label',
            message: 'That label is already on another bin',
            because: 'Scanning a label has to lead to one place.',
          },
        ],
      },
    ),
    defineCatalogue(
      'stock item',
      'A product that we hold for its owner.',
      {
        description: text('Olive oil, 12 x 1 l', 'Oak flooring pack', 'Garden hose 30 m'),
        sku: code('SKU'),
        unitsPerPallet: number(12, 480, 'units', 'size'),
        stackable: flag,
      },
      {
        aka: ['goods', 'skus'],
        features: ['import', 'search', 'export'],
        operations: ['merge', 'toggle', 'tags'],
        notes: {
          sku: "The owner's code, not ours.",
          stackable: 'Whether another pallet may stand on top of it.',
        },
        rules: [
          {
            kind: 'max',
            field: 'unitsPerPallet',
            message: 'A pallet holds {limit} units at most',
            because:
              'Owners send the count of pieces where we want cases, and storage is then billed far too low.',
          },
          {
            kind: 'min',
            field: 'unitsPerPallet',
            message: 'A pallet holds at least {limit} units',
            because: 'Bulkier goods are stored on the floor and charged by area.',
          },
          {
            kind: 'max-length',
            field: 'description',
            message: 'Keep the description to {limit} characters',
            because: "The pickers' scanners show no more.",
          },
        ],
      },
    ),
    defineLedger(
      'stock movement',
      'Units put away or picked.',
      {
        handledBy: person,
        stockItemId: ref('stock item'),
        units: number(6, 480, 'units'),
        cause: choice('receipt', 'pick', 'adjustment', 'write-off'),
      },
      {
        aka: ['inventory', 'putaway'],
        features: ['statement', 'reconciliation', 'export', 'trend'],
        operations: ['reconcile', 'runway', 'for-person'],
        notes: {
          cause: 'An adjustment comes from a count. A write-off has been agreed with the owner.',
        },
        rules: [
          {
            kind: 'overdraft',
            code: 'NOT_ENOUGH_STOCK',
            message: 'That would leave the item over {limit} units short',
            because: 'Picks are sometimes scanned before the receipt that they came from.',
          },
          {
            kind: 'cap-when',
            field: 'units',
            when: 'write-off',
            code: 'WRITE_OFF_TOO_LARGE',
            message: "Write-offs over {limit} units need the owner's signature",
            because: 'It is their stock, and the contract allows us only so much shrinkage.',
          },
          {
            kind: 'max',
            field: 'units',
            message: 'Move {limit} units at most at a time',
            because:
              'One scan is one pallet. More means that the barcode went into the quantity box.',
          },
        ],
      },
    ),
    defineWorkflow(
      'pick wave',
      'Orders that are picked together for one departure.',
      {
        waveNumber: code('WAV'),
        depotId: ref('depot'),
        lines: number(10, 400, 'lines'),
        pickers: number(1, 12, 'people', 'setting'),
      },
      {
        release: ['planned', 'picking'],
        hold: ['picking', 'short'],
        replenish: ['short', 'picking'],
        pack: ['picking', 'packed'],
        load: ['packed', 'loaded'],
      },
      {
        aka: ['picking', 'fulfilment'],
        features: ['forecast', 'overview', 'leaderboard'],
        operations: ['next-in-queue', 'claim', 'bulk-transition'],
        derived: { linesPerPicker: 'lines / pickers' },
        notes: {
          hold: 'A pick face has run out. The pickers move to another wave until it is refilled.',
        },
        rules: [
          {
            kind: 'max',
            field: 'lines',
            code: 'WAVE_TOO_LARGE',
            message: 'A wave can have {limit} lines at most',
            because: 'The marshalling lane fills up before a larger one is finished.',
          },
          {
            kind: 'max',
            field: 'pickers',
            message: 'At most {limit} pickers can share a wave',
            because: 'The aisles are one truck wide, so more only queue.',
          },
          {
            kind: 'quota',
            field: 'depotId',
            message: 'That depot already has {limit} waves planned',
            because: 'Planning a wave reserves its stock, which urgent orders then cannot have.',
          },
        ],
      },
    ),
    defineWorkflow(
      'cycle count',
      'One bin is counted by someone who has not seen the books.',
      {
        counter: person,
        storageBinId: ref('storage bin'),
        counted: called('counted quantity', number(1, 480, 'units', 'setting')),
        countOn: date,
      },
      {
        count: ['assigned', 'counted'],
        recount: ['counted', 'assigned'],
        post: ['counted', 'posted'],
      },
      {
        aka: ['stocktake', 'auditing'],
        features: ['calendar', 'ageing'],
        operations: ['next-in-queue', 'postpone', 'for-person'],
        notes: {
          recount: 'For a count that disagrees with the books. It should go to someone else.',
        },
        rules: [
          {
            kind: 'quota',
            field: 'storageBinId',
            message: 'That bin already has {limit} counts waiting',
            because: 'A bin is frozen for picking while it waits to be counted.',
          },
          {
            kind: 'date-horizon',
            field: 'countOn',
            message: 'Counts can be set up to {limit} days ahead',
            because: 'A count that is known about long before proves little.',
          },
          {
            kind: 'date-cap',
            field: 'countOn',
            message: 'There are already {limit} counts that day',
            because: 'Counting is done before picking starts, and there is time for no more.',
          },
        ],
      },
    ),
    defineAllocator(
      'bin hold',
      'Keeps a bin free for goods that are on their way.',
      {
        expectedGoods: text('Christmas stock', 'Returned tiles', 'Container from Izmir'),
        storageBinId: ref('storage bin'),
        dailyCharge: money(1, 12, 'size'),
      },
      {
        aka: ['prealerts', 'staging'],
        features: ['utilisation', 'export'],
        operations: ['extend', 'end-early'],
        rules: [
          {
            kind: 'horizon',
            message: 'Bins can be held up to {limit} days ahead',
            because: 'Containers slip by weeks, and an empty bin earns next to nothing.',
          },
          {
            kind: 'max',
            field: 'dailyCharge',
            message: 'The tariff stops at {limit} a day',
            because: 'Holding a bin must never cost the customer more than filling it.',
          },
          {
            kind: 'quota',
            field: 'storageBinId',
            message: 'That bin already has {limit} holds coming up',
            because: 'One late container upsets every hold behind it.',
          },
        ],
      },
    ),
  ],
};
