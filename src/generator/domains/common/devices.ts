import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const devices: Area = {
  name: 'devices',
  about: 'The laptops, licences and networks that staff work with.',
  entities: [
    defineWorkflow(
      'laptop',
      'A computer that the company owns.',
      {
        assetTag: code('LT'),
        model: text('13-inch ultralight', '16-inch workstation', 'Rugged field model'),
        memory: number(8, 64, 'GB', 'setting'),
        warrantyEndsOn: called('warranty end date', date),
        encrypted: flag,
      },
      {
        image: ['boxed', 'wiped', 'ready'],
        issue: ['ready', 'in-use'],
        wipe: ['in-use', 'wiped'],
        recycle: ['wiped', 'recycled'],
      },
      {
        features: ['reminders', 'import'],
        rules: [
          {
            kind: 'min',
            field: 'memory',
            message: 'A laptop needs at least {limit} GB',
            because: 'The security software and a video call will not run together on less.',
          },
        ],
      },
    ),
    defineAllocator(
      'laptop loan',
      'A spare machine, lent while another is away.',
      {
        borrower: person,
        laptopId: ref('laptop'),
        withCharger: flag,
      },
      {
        features: ['calendar', 'reminders'],
        operations: ['extend', 'end-early'],
        rules: [
          {
            kind: 'notice',
            message: 'IT needs {limit} hours to prepare a laptop',
            because: 'Each one is wiped and set up again between loans.',
          },
          {
            kind: 'horizon',
            message: 'Laptops can be reserved {limit} days ahead',
            because: 'The pool shrinks whenever one is needed for a new starter.',
          },
        ],
      },
    ),
    defineCatalogue(
      'software title',
      'A program that we pay for.',
      {
        name: text('Diagram editor', 'Password manager', 'Video editing suite'),
        pricePerSeat: money(3, 90),
        licensing: choice('named-user', 'concurrent', 'site'),
        renewsOn: date,
      },
      {
        features: ['reminders', 'export'],
        operations: ['reprice', 'review'],
        rules: [
          {
            kind: 'max',
            field: 'pricePerSeat',
            message: 'Over {limit} a seat needs a business case',
            because: 'Dear tools get bought for a whole team and used by one person.',
          },
        ],
      },
    ),
    defineLedger(
      'licence movement',
      'Seats that are bought, handed out or taken back.',
      {
        colleague: person,
        softwareTitleId: ref('software title'),
        seats: number(1, 25, 'seats'),
      },
      {
        features: ['statement'],
        operations: ['reconcile', 'runway'],
        rules: [
          {
            kind: 'overdraft',
            code: 'UNDER_LICENSED',
            message: 'We can be {limit} seats over at most',
            because: 'Vendors let us settle up at renewal, but audit anyone who is far out.',
          },
        ],
      },
    ),
    defineWorkflow(
      'hardware repair',
      'A machine that has gone away to be mended.',
      {
        symptom: text('Battery swollen', 'Coffee in the keyboard', 'Screen flickers'),
        laptopId: ref('laptop'),
        quoted: called('quoted price', optional(money(40, 900))),
      },
      {
        ship: ['logged', 'with-repairer'],
        mend: ['with-repairer', 'mended'],
        condemn: ['logged', 'with-repairer', 'beyond-repair'],
      },
      {
        features: ['ageing'],
        operations: ['claim'],
        rules: [
          {
            kind: 'max',
            field: 'quoted',
            code: 'REPLACE_INSTEAD',
            message: 'Over {limit}, replace it',
            because: 'A new one comes with a warranty.',
          },
        ],
      },
    ),
    defineWorkflow(
      'phone contract',
      'A mobile number and its allowance.',
      {
        holder: person,
        dataAllowance: number(2, 100, 'GB'),
        monthlyCost: money(8, 60),
        roaming: flag,
      },
      {
        connect: ['ordered', 'connected'],
        bar: ['connected', 'barred'],
        unbar: ['barred', 'connected'],
        port: ['connected', 'ported-out'],
      },
    ),
    defineCatalogue('network switch', 'A box in a cupboard that desks are wired to.', {
      hostname: text('sw-floor2-east', 'sw-comms-core', 'sw-annex-01'),
      ports: number(8, 48, 'ports'),
      powersDevices: flag,
    }),
    defineAllocator('patch window', 'When a switch may be restarted.', {
      engineer: person,
      networkSwitchId: ref('network switch'),
      fallback: note(
        'Boot the previous image',
        'Swap in the cold spare',
        'Move the uplink to the core',
      ),
    }),
    defineCatalogue('office printer', 'A shared printer and what it costs to run.', {
      nickname: text('By the kitchen', 'Post room colour', 'Finance only'),
      monthlyPages: number(200, 20000, 'pages'),
      toner: number(1, 100, 'percent'),
      finish: choice('mono', 'colour'),
    }),
    defineWorkflow(
      'software exception',
      'Someone wants a program that is not on the list.',
      {
        program: text('Screen recorder', 'Font manager', 'Statistics toolkit'),
        requester: person,
        need: note(
          'A customer sends files in this format',
          'For the training videos',
          'Our standard tool cannot open large files',
        ),
        handlesCustomerData: flag,
      },
      {
        vet: ['asked', 'vetted'],
        allow: ['vetted', 'allowed'],
        forbid: ['asked', 'vetted', 'forbidden'],
      },
    ),
  ],
};
