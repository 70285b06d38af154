import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const {
  called,
  choice,
  code,
  date,
  email,
  flag,
  money,
  note,
  number,
  optional,
  person,
  ref,
  text,
} = field;

export const procurement: Area = {
  name: 'procurement',
  about: 'Buying what the company needs, from suppliers it trusts.',
  entities: [
    defineCatalogue(
      'supplier',
      'A company that we buy from.',
      {
        name: text('Calder Office Supply', 'Ibis Print', 'Northway Electrical'),
        ordersEmail: email,
        leadTime: number(1, 45, 'days', 'size'),
        preferred: flag,
      },
      {
        features: ['duplicates', 'import', 'search'],
        operations: ['merge', 'review', 'toggle'],
        notes: {
          preferred: 'Has agreed prices with us, so no quotes are needed.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'name',
            message: 'That supplier is already on file',
            because: 'A duplicate is how one bill gets paid twice.',
          },
          {
            kind: 'email-domain',
            field: 'ordersEmail',
            message: "Use the supplier's own address",
            because: 'False suppliers are set up with throwaway inboxes.',
          },
        ],
      },
    ),
    defineWorkflow(
      'requisition',
      'A colleague asks for something to be bought.',
      {
        need: called('description', text('Six standing desks', 'Label printer', 'Winter jackets')),
        requester: person,
        estimate: money(30, 9000),
        neededBy: date,
      },
      {
        submit: ['draft', 'submitted'],
        approve: ['submitted', 'approved'],
        query: ['submitted', 'draft'],
        refuse: ['submitted', 'refused'],
      },
      {
        features: ['sign-off', 'ageing', 'priority'],
        operations: ['claim', 'duplicate'],
        notes: {
          query: 'Sends it back to be changed, which a refusal does not allow.',
        },
        rules: [
          {
            kind: 'max',
            field: 'estimate',
            code: 'NEEDS_TENDER',
            message: 'Over {limit} has to go out to tender',
            because:
              'It is in the purchasing policy, and the auditors look for orders just under it.',
          },
          {
            kind: 'min',
            field: 'estimate',
            message: 'Under {limit}, use a company card',
            because: "Raising an order costs more than that in people's time.",
          },
          {
            kind: 'lead-time',
            field: 'neededBy',
            message: 'Purchasing needs {limit} days',
            because: 'Approval and delivery cannot be done in less.',
          },
        ],
      },
    ),
    defineWorkflow(
      'purchase order',
      'Our promise to pay for goods at an agreed price.',
      {
        orderNumber: code('PO'),
        supplierId: ref('supplier'),
        total: money(50, 25000),
        delivery: choice('delivered', 'collected', 'digital'),
      },
      {
        place: ['raised', 'placed'],
        split: ['placed', 'part-received'],
        receive: ['placed', 'part-received', 'received'],
        cancel: ['raised', 'placed', 'cancelled'],
      },
      {
        features: ['sign-off', 'export', 'outbound'],
        operations: ['duplicate', 'top'],
        notes: {
          place: "From here it binds us, and cancelling needs the supplier's agreement.",
        },
        rules: [
          {
            kind: 'unique',
            field: 'orderNumber',
            message: 'That order number has been used',
            because: 'Bills are matched to orders by it.',
          },
          {
            kind: 'max',
            field: 'total',
            message: 'Orders over {limit} are signed by a director',
            because: "That is the limit of the buyers' authority.",
          },
        ],
      },
    ),
    defineCatalogue(
      'goods receipt',
      'What really arrived against an order.',
      {
        receivedBy: person,
        purchaseOrderId: ref('purchase order'),
        cartons: number(1, 80, 'cartons'),
        damaged: flag,
        arrivedOn: called('arrival date', date),
      },
      {
        features: ['export'],
        notes: {
          damaged:
            "Has to be written on the driver's note too, or the supplier will not accept it.",
        },
        rules: [
          {
            kind: 'not-future',
            field: 'arrivedOn',
            message: 'Goods cannot be received in advance',
            because: "A receipt releases the supplier's bill for payment.",
          },
          {
            kind: 'backdating',
            field: 'arrivedOn',
            message: 'Receipts over {limit} days old go through finance',
            because: 'The cost belongs to a month that has been closed.',
          },
        ],
      },
    ),
    defineWorkflow(
      'supplier bill',
      'A bill that is paid only when it matches the order.',
      {
        theirNumber: called('bill number', code('SB')),
        supplierId: ref('supplier'),
        net: called('net amount', money(40, 20000)),
        tax: money(8, 4000),
        dueOn: date,
      },
      {
        match: ['received', 'disputed', 'matched'],
        dispute: ['received', 'disputed'],
        pay: ['matched', 'paid'],
      },
      {
        features: ['ageing', 'reminders', 'export', 'duplicates'],
        operations: ['bulk-transition', 'claim'],
        derived: { gross: 'net + tax' },
        notes: {
          match: 'The order, the goods receipt and the bill all have to agree.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'theirNumber',
            code: 'DUPLICATE_BILL',
            message: 'That bill has been entered already',
            because: 'Suppliers send a copy with every reminder.',
          },
          {
            kind: 'max',
            field: 'net',
            message: 'Bills over {limit} are entered by the controller',
            because:
              'Large ones are what invoice fraud goes for, so the bank details are checked by phone.',
          },
        ],
      },
    ),
    defineCatalogue(
      'approved product',
      'Something that anyone may order without asking.',
      {
        description: text('A4 paper, 5 reams', 'USB-C dock', 'First aid refill'),
        supplierId: ref('supplier'),
        unitPrice: money(3, 220),
        minimumOrder: number(1, 20, 'units', 'size'),
      },
      {
        features: ['import', 'search'],
        operations: ['reprice'],
        rules: [
          {
            kind: 'max',
            field: 'unitPrice',
            message: 'Products over {limit} need a requisition',
            because: 'Nobody approves these orders, so the price is the only control.',
          },
          {
            kind: 'max-length',
            field: 'description',
            message: 'Keep the description to {limit} characters',
            because: 'It is a line on the purchase order.',
          },
        ],
      },
    ),
    defineWorkflow(
      'sourcing round',
      'Several suppliers are asked to bid for the same work.',
      {
        title: text('Cleaning contract 2027', 'Mobile phones', 'Courier services'),
        ceiling: money(5000, 250000, 'size'),
        priceWeighting: number(30, 70, 'percent'),
        closesOn: date,
      },
      {
        publish: ['drafting', 'open'],
        close: ['open', 'scoring'],
        award: ['scoring', 'awarded'],
        abandon: ['open', 'scoring', 'abandoned'],
      },
      {
        features: ['calendar', 'reminders'],
        operations: ['postpone', 'watch'],
        notes: {
          priceWeighting:
            'The rest of the marks are for quality. Bidders are told this, so it cannot change once published.',
        },
        rules: [
          {
            kind: 'lead-time',
            field: 'closesOn',
            message: 'Give bidders at least {limit} days',
            because: 'With less, only the supplier that we already use can answer.',
          },
          {
            kind: 'min',
            field: 'ceiling',
            message: 'Under {limit}, just get quotes',
            because: "A round takes weeks of a buyer's time.",
          },
        ],
      },
    ),
    defineCatalogue('sealed bid', 'One answer to a sourcing round.', {
      bidder: text('Brightside Services', 'Calder Office Supply', 'Swift & Lowe'),
      sourcingRoundId: ref('sourcing round'),
      price: money(4000, 240000),
      qualityScore: optional(number(1, 100, 'points')),
    }),
    defineLedger('rebate entry', 'Volume discounts that a supplier owes us, and has paid.', {
      period: text('First quarter', 'Second half', 'Year-end true-up'),
      supplierId: ref('supplier'),
      amount: money(50, 5000),
    }),
    defineAllocator('supplier visit', 'We go and see how a supplier works.', {
      buyer: person,
      supplierId: ref('supplier'),
      agenda: note(
        'Walk the packing line',
        'Go through the late deliveries',
        'Meet the new account manager',
      ),
    }),
  ],
};
