import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, money, note, number, optional, person, ref, text } =
  field;

export const freight: Area = {
  name: 'freight',
  about: 'Shipments, and the depots and vehicles that move them.',
  entities: [
    defineCatalogue(
      'depot',
      'A site where freight is received, sorted and loaded.',
      {
        name: text(
          'Rotterdam Waalhaven',
          'Leeds Stourton',
          'Lyon Corbas',
          'Duisburg East',
          'Poznan South',
        ),
        dockDoors: number(2, 40, 'doors', 'size'),
        palletSpaces: number(200, 9000, 'pallets', 'size'),
        role: choice('cross-dock', 'regional', 'last-mile'),
        manager: person,
        bonded: flag,
      },
      {
        aka: ['hubs', 'sites', 'terminals'],
        features: ['import', 'export'],
        operations: ['review', 'toggle'],
        notes: {
          palletSpaces: 'Racked and floor positions together. The yard does not count.',
          bonded: 'Customs lets goods wait here before duty is paid.',
          role: 'A cross-dock keeps nothing overnight: what comes in is sorted and leaves the same day.',
        },
        rules: [
          {
            kind: 'max',
            field: 'dockDoors',
            message: 'A depot can have at most {limit} dock doors',
            because: "The door numbers on the yard plan and the shunters' handsets stop here.",
          },
          {
            kind: 'min',
            field: 'dockDoors',
            message: 'A depot needs at least {limit} dock doors',
            because:
              'With fewer, an inbound trailer blocks the outbound one and the trunk leaves late.',
          },
          {
            kind: 'max',
            field: 'palletSpaces',
            code: 'OVER_INSURED_CAPACITY',
            message: 'Our stock cover stops at {limit} pallets a site',
            because:
              'The warehouse policy is priced by site. Anything larger has to be declared to the broker first.',
          },
          {
            kind: 'min',
            field: 'palletSpaces',
            code: 'DEPOT_TOO_SMALL',
            message: 'A site with under {limit} pallet spaces is a drop point, not a depot',
            because:
              'Drop points have no manager or stock of their own, and planning must not route trunks to them.',
          },
          {
            kind: 'cap-when',
            field: 'palletSpaces',
            when: 'last-mile',
            code: 'LAST_MILE_TOO_LARGE',
            message: 'A last-mile depot holds {limit} pallets at most',
            because:
              'These are town units with no sprinklers, so the fire certificate limits what can stand in them.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a depot with that name',
            because: 'Drivers get the name on their run sheet and nothing else.',
          },
          {
            kind: 'max-length',
            field: 'name',
            message: 'Keep the name to {limit} characters so that it fits a pallet label',
            because:
              'The label printers cut off the rest, and the end is usually what tells two sites in one city apart.',
          },
          {
            kind: 'min-length',
            field: 'name',
            message: 'Write the name out, in {limit} characters or more',
            because: 'Abbreviations were being mistaken for route codes on the manifests.',
          },
        ],
      },
    ),
    defineWorkflow(
      'shipment',
      'Goods that we carry for a customer, from collection to delivery.',
      {
        consignee: text(
          'Brandt Hardware',
          'Maison Verdier',
          'Oakhill Garden Centre',
          'Kowal Bakeries',
        ),
        depotId: ref('depot'),
        weight: number(100, 6000, 'kg'),
        pallets: number(1, 12, 'pallets'),
        declaredValue: money(100, 20000),
        service: choice('economy', 'next-day', 'express'),
        deliverBy: called('delivery date', date),
      },
      {
        collect: ['booked', 'collected'],
        dispatch: ['collected', 'in-transit'],
        deliver: ['in-transit', 'delivered'],
        cancel: ['booked', 'collected', 'cancelled'],
      },
      {
        vital: true,
        aka: ['consignments', 'loads', 'cargo'],
        features: ['inbound', 'outbound', 'export', 'service-level', 'import'],
        operations: ['bulk-transition', 'reassign', 'postpone'],
        derived: { weightPerPallet: 'weight / pallets' },
        notes: {
          weight:
            'Gross, with the pallets and wrap, as the customer declared it. We do not reweigh.',
          declaredValue: 'What the goods are worth, for insurance. Not what we charge.',
          depotId: 'The depot that collects, which is not always the one that delivers.',
          dispatch:
            'Means that it has left the collecting depot on a trunk, not that it is out for delivery.',
          cancel:
            'Once it is on a trunk there is no getting it off. After that the customer books a return.',
        },
        rules: [
          {
            kind: 'max',
            field: 'weight',
            code: 'OVERWEIGHT',
            message: 'Over {limit} kg has to be booked as a part load',
            because:
              "Heavier consignments take up a trunk's axle allowance and push other customers' freight off it.",
          },
          {
            kind: 'cap-when',
            field: 'weight',
            when: 'express',
            code: 'TOO_HEAVY_FOR_EXPRESS',
            message: 'Express takes up to {limit} kg',
            because: 'Express goes direct on a small rigid, and that is all it can legally carry.',
          },
          {
            kind: 'min',
            field: 'weight',
            code: 'UNDERWEIGHT',
            message: 'Under {limit} kg should go by parcel carrier',
            because:
              'We lose money on light freight: it takes a whole pallet space however little it weighs.',
          },
          {
            kind: 'max',
            field: 'pallets',
            message: 'The network takes up to {limit} pallets a shipment; ask for a quote instead',
            because:
              'Beyond this it is cheaper to send a vehicle straight there than to put it through the hub.',
          },
          {
            kind: 'max',
            field: 'declaredValue',
            code: 'OVER_INSURED_VALUE',
            message: 'Goods worth over {limit} need their own insurance',
            because: 'This is where our goods-in-transit cover stops for one consignment.',
          },
          {
            kind: 'min',
            field: 'declaredValue',
            message: 'Declare a value of at least {limit}',
            because:
              'Customers put in a token value to save on the premium, then claim the real one.',
          },
          {
            kind: 'date-horizon',
            field: 'deliverBy',
            code: 'BOOKED_TOO_EARLY',
            message: 'Deliveries can be booked up to {limit} days ahead',
            because: 'Rates and the fuel surcharge are not fixed any further out.',
          },
          {
            kind: 'max-length',
            field: 'consignee',
            message: 'The consignee has to fit in {limit} characters',
            because:
              'Partner depots get this in a fixed-width manifest, and reject the whole file if it overflows.',
          },
        ],
      },
    ),
    defineCatalogue(
      'vehicle',
      'A van or truck that we run ourselves.',
      {
        callSign: text('Kestrel 4', 'North Shuttle', 'Heron 12', 'City Runner 2'),
        payload: number(800, 26000, 'kg', 'size'),
        range: number(150, 1400, 'km', 'size'),
        bodyType: choice('box', 'curtain-side', 'reefer', 'flatbed'),
        hasTailLift: flag,
      },
      {
        aka: ['trucks', 'lorries'],
        features: ['alternatives', 'import'],
        operations: ['review', 'toggle', 'tags'],
        notes: {
          payload: 'What it may carry, from the plating certificate. Not the gross weight.',
          range: 'Loaded, on one tank.',
          hasTailLift: 'Needed wherever the consignee has no forklift.',
        },
        rules: [
          {
            kind: 'max',
            field: 'payload',
            code: 'OVER_LEGAL_PAYLOAD',
            message: 'No vehicle may carry more than {limit} kg',
            because:
              "Any more and it would be over the gross weight that our operator's licence allows.",
          },
          {
            kind: 'cap-when',
            field: 'payload',
            when: 'reefer',
            code: 'REEFER_OVERLOADED',
            message: 'A reefer carries {limit} kg at most',
            because:
              "The fridge unit and the insulation come out of the payload, which the dealers' figures leave out.",
          },
          {
            kind: 'min',
            field: 'payload',
            code: 'PAYLOAD_TOO_SMALL',
            message: 'A vehicle has to carry at least {limit} kg',
            because:
              'Anything smaller cannot take a loaded pallet. Cars and small vans are on the expenses system.',
          },
          {
            kind: 'max',
            field: 'range',
            message: 'A range over {limit} km cannot be right',
            because:
              'Planning trusts this when it assigns runs, and a brochure figure once left a driver on the hard shoulder.',
          },
          {
            kind: 'min',
            field: 'range',
            code: 'RANGE_TOO_SHORT',
            message: 'A vehicle needs a range of at least {limit} km',
            because: 'It has to manage our shortest round without stopping to fill up.',
          },
          {
            kind: 'unique',
            field: 'callSign',
            message: 'Another vehicle already has that call sign',
            because: 'The traffic office uses nothing else on the radio.',
          },
          {
            kind: 'max-length',
            field: 'callSign',
            message: 'A call sign can be {limit} characters at most',
            because:
              'The telematics boxes truncate longer ones, and then positions stop matching vehicles.',
          },
          {
            kind: 'word-count',
            field: 'callSign',
            message: 'Keep the call sign to {limit} words',
            because: 'It has to be said over the radio.',
          },
        ],
      },
    ),
    defineAllocator(
      'dock appointment',
      'Time at a depot that a haulier has booked for loading or unloading.',
      {
        haulier: text('Veldt Transport', 'Moreau et Fils', 'Pennine Haulage', 'Baltic Line Cargo'),
        depotId: ref('depot'),
        pallets: number(1, 33, 'pallets'),
        handlers: number(1, 6, 'people', 'setting'),
        activity: choice('unloading', 'loading', 'trailer-swap'),
        needsForklift: flag,
      },
      {
        aka: ['bays', 'yard', 'gatehouse'],
        features: ['utilisation', 'calendar', 'reminders', 'forecast'],
        operations: ['check-in', 'extend', 'end-early', 'under-way', 'suggest'],
        notes: {
          pallets: 'As advised by the haulier. What was really tipped is on the delivery note.',
          activity: 'A trailer swap needs a door but nobody to unload.',
        },
        rules: [
          {
            kind: 'max',
            field: 'pallets',
            message: 'One trailer holds {limit} pallets at most; book a second slot',
            because: 'Hauliers were booking one slot and sending two trailers.',
          },
          {
            kind: 'max',
            field: 'handlers',
            message: 'At most {limit} handlers can work one door',
            because:
              "More than this on a dock leveller and they are in the forklift's way. It is in the risk assessment.",
          },
          {
            kind: 'notice',
            message: 'Book at least {limit} hours before arriving',
            because:
              'The shift leader sets the door plan in advance, and the gatehouse turns away anyone who is not on it.',
          },
          {
            kind: 'horizon',
            message: 'Slots open {limit} days ahead',
            because:
              'The big hauliers used to block out every morning for the year and then not come.',
          },
          {
            kind: 'max-duration',
            message: 'A door can be held for {limit} hours at most',
            because: 'Past this it is parking, and the trailer should be dropped in the yard.',
          },
          {
            kind: 'min-duration',
            message: 'Allow at least {limit} minutes',
            because:
              'Backing on, chocking the wheels and signing the paperwork take this long with nothing to unload.',
          },
          {
            kind: 'opening-hours',
            code: 'GATE_CLOSED',
            message: 'The gate is closed at that time',
            because:
              'Planning permission bars lorry movements at night, because of the houses nearby.',
          },
          {
            kind: 'weekdays',
            message: 'The docks are closed at weekends',
            because: 'There is only a security guard on site, who is not trained on the forklifts.',
          },
          {
            kind: 'alignment',
            because: 'The door plan is printed as a grid, and a start between its lines is missed.',
          },
        ],
      },
    ),
    defineAllocator(
      'delivery run',
      'One trip by one vehicle, with its stops.',
      {
        routeName: text('Harbour loop', 'Ring road north', 'Old town mornings', 'Airport estates'),
        vehicleId: ref('vehicle'),
        driver: person,
        stops: number(3, 45, 'stops'),
        distance: number(20, 480, 'km'),
        cargoClass: choice('ambient', 'chilled', 'hazardous'),
      },
      {
        vital: true,
        aka: ['rounds', 'routing', 'dispatch'],
        features: ['utilisation', 'calendar', 'export', 'forecast'],
        operations: ['repeat', 'extend', 'under-way', 'for-person'],
        derived: { kmPerStop: 'distance / stops' },
        notes: {
          distance: 'Planned, depot to depot. The tachograph has the real figure.',
          cargoClass:
            'Chilled needs a reefer, and hazardous a driver with an ADR card. The planner checks both by eye.',
        },
        rules: [
          {
            kind: 'fits',
            field: 'distance',
            within: 'range',
            code: 'BEYOND_RANGE',
            message: 'That vehicle cannot cover the distance on one tank',
            because:
              'Drivers carry no fuel card on local work, so a run has to get back on what it left with.',
          },
          {
            kind: 'max',
            field: 'stops',
            message: 'A run can have {limit} stops at most; split it',
            because:
              "With the time each drop takes, more cannot be done inside a driver's legal day.",
          },
          {
            kind: 'cap-when',
            field: 'stops',
            when: 'chilled',
            code: 'TOO_MANY_CHILLED_STOPS',
            message: 'A chilled run can have {limit} stops at most',
            because:
              'The load warms up each time the doors open, and the fridge cannot pull it back between close drops.',
          },
          {
            kind: 'min',
            field: 'stops',
            message: 'A run needs at least {limit} stops',
            because: 'Fewer does not pay for the driver. Add the drops to a neighbouring run.',
          },
          {
            kind: 'min',
            field: 'distance',
            message: 'A run is at least {limit} km',
            because:
              'Moves between our own buildings are shunts, and would flatter the cost per run.',
          },
          {
            kind: 'max-duration',
            code: 'OVER_DRIVING_HOURS',
            message: 'A run can last {limit} hours at most',
            because: "Leaves room in the driver's day for loading, checks and the statutory break.",
          },
          {
            kind: 'daily-cap',
            message: 'That vehicle already has {limit} runs that day',
            because:
              'Every return means a reload, and the bay cannot turn one vehicle round more often.',
          },
          {
            kind: 'notice',
            message: 'The warehouse needs {limit} hours to load a run',
            because:
              'Pallets are picked in reverse drop order, which cannot start until the run is fixed.',
          },
          {
            kind: 'horizon',
            message: 'Runs can be planned {limit} days ahead',
            because: 'The workshop has not said which vehicles it wants beyond that.',
          },
          {
            kind: 'weekdays',
            message: 'We do not deliver at weekends',
            because:
              'Most consignees have nobody on goods-in, and failed drops cost more than the run earns.',
          },
        ],
      },
    ),
    defineLedger(
      'pallet movement',
      'Returnable pallets that enter or leave a depot.',
      {
        counterparty: text('Veldt Transport', 'Brandt Hardware', 'Repair yard', 'Kowal Bakeries'),
        depotId: ref('depot'),
        quantity: number(5, 300, 'pallets'),
        deposit: money(20, 2400),
        palletType: choice('euro', 'industrial', 'half', 'plastic'),
      },
      {
        aka: ['pooling', 'exchanges'],
        features: ['statement', 'reconciliation', 'export', 'import'],
        operations: ['reconcile', 'runway', 'suggest'],
        derived: { depositPerPallet: 'deposit / quantity' },
        notes: {
          counterparty:
            'Whoever handed them over or took them away, as written on the exchange note.',
          palletType:
            'Only like for like settles a debt: a plastic one does not make up for a euro.',
        },
        rules: [
          {
            kind: 'max',
            field: 'quantity',
            message: 'One movement can be {limit} pallets at most',
            because:
              "Each movement has to match one signed exchange note, and that is a vehicle's worth of empties.",
          },
          {
            kind: 'cap-when',
            field: 'quantity',
            when: 'plastic',
            message: 'Plastic pallets move {limit} at a time at most',
            because:
              'They are hired, and the pool operator wants larger transfers authorised in advance.',
          },
          {
            kind: 'overdraft',
            code: 'PALLET_STOCK_SHORT',
            message: 'The depot would be more than {limit} pallets short',
            because:
              'Drivers hand in exchange notes days late, so a depot can look short for a while. Beyond this, count the stack.',
          },
          {
            kind: 'min',
            field: 'quantity',
            message: 'Record {limit} pallets or more at a time',
            because: 'Odd ones are swapped at the tailgate and come out in the monthly count.',
          },
          {
            kind: 'max',
            field: 'deposit',
            message: 'A deposit over {limit} has to be invoiced',
            because: 'The depots take deposits in cash, and the safe is insured for no more.',
          },
          {
            kind: 'min',
            field: 'deposit',
            message: 'The smallest deposit is {limit}',
            because: 'It costs more than this to refund one.',
          },
          {
            kind: 'max-length',
            field: 'counterparty',
            message: 'Shorten the name to {limit} characters',
            because: 'It is printed in one box of the exchange note.',
          },
          {
            kind: 'min-length',
            field: 'counterparty',
            message: "Give the firm's name, in {limit} characters or more",
            because: 'We cannot chase a set of initials for pallets.',
          },
        ],
      },
    ),
    defineWorkflow(
      'damage claim',
      'A customer asks to be paid for goods that were harmed in our care.',
      {
        goods: called(
          'description of goods',
          text('Glazed floor tiles', 'Flat-pack wardrobes', 'Bottled olive oil', 'Server cabinets'),
        ),
        shipmentId: ref('shipment'),
        claimant: person,
        amount: called('claimed amount', money(50, 8000)),
        cartons: number(1, 60, 'cartons'),
        cause: choice('dropped', 'crushed', 'temperature', 'wet'),
        evidence: optional(
          note(
            'Driver noted torn wrap on the delivery note',
            'Photos show a fork hole in the bottom tier',
            'Logger read 14 degrees for three hours',
          ),
        ),
      },
      {
        assess: ['lodged', 'under-review'],
        accept: ['under-review', 'accepted'],
        reject: ['lodged', 'under-review', 'rejected'],
        settle: ['accepted', 'settled'],
      },
      {
        aka: ['losses', 'compensation'],
        features: ['ageing', 'sign-off', 'service-level', 'priority', 'overview', 'retention'],
        operations: ['claim', 'escalate', 'reopen', 'watch'],
        derived: { amountPerCarton: 'amount / cartons' },
        notes: {
          amount: 'At cost price. We do not pay for lost profit.',
          cause: "As the claimant tells it. The assessor's view goes in the evidence.",
          accept: 'Admits liability, so it cannot be rejected afterwards.',
          settle: 'Only once finance has paid, or raised the credit.',
        },
        rules: [
          {
            kind: 'fits',
            field: 'amount',
            within: 'declaredValue',
            code: 'OVER_DECLARED_VALUE',
            message: 'The claim is for more than the shipment was declared to be worth',
            because:
              'The premium was worked out on the declared value, so that is the most that we owe.',
          },
          {
            kind: 'max',
            field: 'amount',
            code: 'REFER_TO_INSURER',
            message: 'Claims over {limit} go to our insurer',
            because:
              'We settle what falls within our excess. Admitting anything larger would void the cover.',
          },
          {
            kind: 'cap-when',
            field: 'amount',
            when: 'wet',
            message: 'Water damage is covered up to {limit}',
            because:
              'Our conditions of carriage make the sender responsible for wrapping against rain.',
          },
          {
            kind: 'min',
            field: 'amount',
            code: 'BELOW_CLAIM_MINIMUM',
            message: 'We do not take claims under {limit}',
            because:
              'Assessing one costs more than that. The account manager can give a goodwill credit instead.',
          },
          {
            kind: 'max',
            field: 'cartons',
            message: "Over {limit} cartons needs a surveyor's report",
            because:
              'At that scale it is a lost load, and the insurer wants to see it before anything is thrown away.',
          },
          {
            kind: 'required-when',
            field: 'evidence',
            when: 'temperature',
            code: 'LOGGER_READING_REQUIRED',
            message: "A temperature claim needs the logger's reading",
            because:
              'Without it we cannot tell whether the goods were already warm when we collected them.',
          },
          {
            kind: 'max-length',
            field: 'evidence',
            message: 'Summarise the evidence in {limit} characters',
            because: "It is copied on to the insurer's form, which has one box for it.",
          },
          {
            kind: 'max-length',
            field: 'goods',
            message: 'Describe the goods in {limit} characters',
            because: 'This is the subject line of every letter about the claim.',
          },
          {
            kind: 'digit-run',
            field: 'evidence',
            code: 'BANK_DETAILS_IN_EVIDENCE',
            message: 'Leave out numbers of more than {limit} digits',
            because: 'Claimants add their bank details, and every depot can read this field.',
          },
        ],
      },
    ),
    defineWorkflow(
      'rate quote',
      'A price offered for carrying one load on one lane.',
      {
        lane: text('Leeds to Lyon', 'Rotterdam to Poznan', 'Duisburg to Milan', 'Ghent to Porto'),
        chargeableWeight: number(50, 24000, 'kg', 'quantity'),
        price: money(90, 4200),
        mode: choice('groupage', 'part-load', 'full-load'),
        contactEmail: email,
        validUntil: date,
      },
      {
        send: ['draft', 'sent'],
        accept: ['sent', 'won'],
        decline: ['sent', 'lost'],
        withdraw: ['draft', 'sent', 'withdrawn'],
      },
      {
        aka: ['pricing', 'tariffs', 'estimates'],
        features: ['reminders', 'overview', 'trend', 'export'],
        operations: ['duplicate', 'reopen', 'top', 'suggest'],
        derived: { pricePerTonne: 'price * 1000 / chargeableWeight' },
        notes: {
          chargeableWeight: 'The real weight or the volumetric one, whichever is greater.',
          price: 'Before tax and the fuel surcharge.',
          withdraw:
            'For our own mistakes. A customer who says no has declined, which counts against the win rate.',
        },
        rules: [
          {
            kind: 'max',
            field: 'chargeableWeight',
            code: 'OVER_ONE_LOAD',
            message: 'One quote covers up to {limit} kg',
            because: 'That is a full trailer. More is two loads, and each is priced by itself.',
          },
          {
            kind: 'cap-when',
            field: 'chargeableWeight',
            when: 'groupage',
            code: 'TOO_HEAVY_FOR_GROUPAGE',
            message: 'Over {limit} kg is a part load',
            because: 'Groupage rates assume that other customers share the trailer.',
          },
          {
            kind: 'min',
            field: 'chargeableWeight',
            message: 'We charge for at least {limit} kg',
            because: 'The tariff has no band below this.',
          },
          {
            kind: 'min',
            field: 'price',
            code: 'BELOW_MINIMUM_CHARGE',
            message: 'The minimum charge is {limit}',
            because: 'Collection and paperwork cost this much before the load has gone anywhere.',
          },
          {
            kind: 'max',
            field: 'price',
            code: 'NEEDS_TENDER',
            message: 'Quotes over {limit} go through the commercial manager',
            because: "A sent quote binds us, and the sales desk's authority stops here.",
          },
          {
            kind: 'date-horizon',
            field: 'validUntil',
            code: 'VALID_TOO_LONG',
            message: 'A quote can be held for {limit} days at most',
            because: 'Diesel and ferry prices move too much to promise a rate for longer.',
          },
          {
            kind: 'lead-time',
            field: 'validUntil',
            code: 'EXPIRES_TOO_SOON',
            message: 'Give the customer at least {limit} days to answer',
            because: 'Quotes were lapsing over the weekend and being counted as lost.',
          },
          {
            kind: 'email-domain',
            field: 'contactEmail',
            message: "Use the customer's work address",
            because: 'Competitors fish for our rates from throwaway inboxes.',
          },
          {
            kind: 'max-length',
            field: 'lane',
            message: 'Name the lane in {limit} characters',
            because: 'Two towns are enough. Full addresses belong on the booking.',
          },
        ],
      },
    ),
    defineWorkflow(
      'repair job',
      'Work that takes a vehicle off the road.',
      {
        defect: text(
          'Tail lift leaks oil',
          'Cracked windscreen',
          'Brake pads worn',
          'Fridge unit cuts out',
        ),
        vehicleId: ref('vehicle'),
        labourHours: number(1, 30, 'hours', 'quantity'),
        partsCost: money(20, 3500),
        urgency: choice('next-service', 'this-week', 'grounded'),
      },
      {
        diagnose: ['reported', 'diagnosed'],
        start: ['diagnosed', 'on-ramp'],
        finish: ['on-ramp', 'roadworthy'],
      },
      {
        aka: ['workshop', 'garage', 'maintenance'],
        features: ['priority', 'ageing', 'service-level', 'digest', 'overview'],
        operations: ['claim', 'next-in-queue', 'escalate'],
        notes: {
          urgency: 'Grounded means that it may not leave the yard, even empty.',
          partsCost: "The fitter's estimate, without tyres, which are on contract.",
          finish: "The fitter's declaration that it is safe to drive. Inspectors ask to see these.",
        },
        rules: [
          {
            kind: 'max',
            field: 'labourHours',
            code: 'SEND_TO_DEALER',
            message: 'Jobs over {limit} hours go to the dealer',
            because: 'We have one ramp, and a long job on it holds up the safety inspections.',
          },
          {
            kind: 'cap-when',
            field: 'labourHours',
            when: 'next-service',
            code: 'TOO_BIG_TO_DEFER',
            message: 'Only {limit} hours of work can wait for the next service',
            because:
              'A service is booked for a fixed time, and anything bigger makes the vehicle miss its next shift.',
          },
          {
            kind: 'max',
            field: 'partsCost',
            code: 'NEEDS_FLEET_APPROVAL',
            message: "Parts over {limit} need the fleet manager's approval",
            because: 'On an older vehicle it may be time to sell it instead.',
          },
          {
            kind: 'min',
            field: 'partsCost',
            message: 'Parts under {limit} come out of consumables',
            because: 'Bulbs and fuses are not charged to a vehicle.',
          },
          {
            kind: 'quota',
            field: 'vehicleId',
            message: 'That vehicle already has {limit} defects waiting; add to one of those',
            because: 'Each driver on the rota reports the same fault again.',
          },
          {
            kind: 'min-length',
            field: 'defect',
            message: 'Describe the defect in {limit} characters or more',
            because: 'The fitter orders parts from this before seeing the vehicle.',
          },
          {
            kind: 'max-length',
            field: 'defect',
            message: 'Keep the defect to {limit} characters',
            because: 'It has one line on the job card.',
          },
          {
            kind: 'word-count',
            field: 'defect',
            code: 'ONE_DEFECT_PER_JOB',
            message: 'Use {limit} words at most, and one job for each defect',
            because: 'A list of faults gets signed off when the first of them is fixed.',
          },
        ],
      },
    ),
    defineLedger(
      'fuel entry',
      'Fuel that is put into a vehicle or burnt on the road.',
      {
        station: text('Depot pump 2', 'A1 Wetherby services', 'Venlo truck stop', 'Calais port'),
        vehicleId: ref('vehicle'),
        litres: number(20, 600, 'litres'),
        cost: money(30, 1000),
        grade: choice('diesel', 'biodiesel', 'petrol'),
      },
      {
        aka: ['bunkering', 'pumps', 'tanks'],
        features: ['import', 'reconciliation', 'statement', 'trend', 'export'],
        operations: ['runway', 'reconcile', 'suggest'],
        derived: { costPerLitre: 'cost / litres' },
        notes: {
          litres: "From the pump's receipt, or from telematics for fuel burnt.",
          cost: 'With tax, as it appears on the fuel card statement.',
        },
        rules: [
          {
            kind: 'max',
            field: 'litres',
            code: 'OVER_TANK_SIZE',
            message: 'No tank of ours holds more than {limit} litres',
            because:
              'A larger fill means that the card was used for a second vehicle, or for cans.',
          },
          {
            kind: 'cap-when',
            field: 'litres',
            when: 'petrol',
            message: 'A petrol fill is {limit} litres at most',
            because:
              "Only the vans and the yard's bowser take petrol. More than this is diesel under the wrong grade.",
          },
          {
            kind: 'min',
            field: 'litres',
            message: 'Fills under {limit} litres are not recorded',
            because:
              'Small amounts on the statement are screenwash or AdBlue, and spoil the consumption figures.',
          },
          {
            kind: 'max',
            field: 'cost',
            code: 'OVER_CARD_LIMIT',
            message: 'The fuel cards stop at {limit}',
            because: 'The card would have been declined, so the figure has been mistyped.',
          },
          {
            kind: 'min',
            field: 'cost',
            message: 'A fill costs at least {limit}',
            because: 'The pumps have a minimum delivery.',
          },
          {
            kind: 'overdraft',
            code: 'MORE_BURNT_THAN_BOUGHT',
            message: 'That is over {limit} litres more than the vehicle was given',
            because:
              'Card statements arrive after the telematics, so a small gap is normal. A large one is a missing receipt.',
          },
          {
            kind: 'max-length',
            field: 'station',
            message: 'Shorten the station to {limit} characters',
            because: "The card company's file has no more, and entries are matched on it.",
          },
          {
            kind: 'min-length',
            field: 'station',
            message: 'Name the station in {limit} characters or more',
            because: 'Tax is reclaimed by country, so we have to be able to tell where it was.',
          },
        ],
      },
    ),
  ],
};
