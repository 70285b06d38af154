import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, flag, money, note, number, optional, person, ref, text } = field;

export const workplace: Area = {
  name: 'workplace',
  about: 'Rooms and desks, and everything that people book or order for them.',
  entities: [
    defineCatalogue(
      'room',
      'A meeting room that staff can book by the hour.',
      {
        name: text('Lighthouse', 'Boardroom North', 'The Snug', 'Kepler', 'Garden Studio'),
        capacity: number(2, 40, 'seats', 'size'),
        floor: number(1, 14, 'floors'),
        hourlyRate: money(10, 120),
        seating: choice('boardroom', 'classroom', 'theatre', 'lounge'),
        hasVideo: flag,
      },
      {
        aka: ['spaces', 'venues'],
        features: ['alternatives', 'import', 'pricing'],
        operations: ['reprice', 'toggle', 'tags', 'review'],
        notes: {
          capacity: 'Seated, in the usual layout. The fire limit is higher, and is on the door.',
          hourlyRate: 'Charged to the team that books. No money changes hands.',
          hasVideo: 'A fixed camera and microphones, not just a screen.',
        },
        rules: [
          {
            kind: 'max',
            field: 'capacity',
            message: 'Rooms for more than {limit} are event spaces',
            because:
              'Those need a second exit and a fire warden, and the events team books them by hand.',
          },
          {
            kind: 'cap-when',
            field: 'capacity',
            when: 'boardroom',
            code: 'TOO_MANY_FOR_ONE_TABLE',
            message: 'A boardroom seats {limit} at most',
            because: 'People at the far end of a longer table are out of range of the microphones.',
          },
          {
            kind: 'min',
            field: 'capacity',
            message: 'A room has to seat at least {limit}',
            because:
              'Phone booths are first come, first served. When they could be booked, people camped in them.',
          },
          {
            kind: 'max',
            field: 'floor',
            code: 'NO_SUCH_FLOOR',
            message: 'We have nothing above floor {limit}',
            because: 'The floors above belong to other tenants, and our badges do not work there.',
          },
          {
            kind: 'max',
            field: 'hourlyRate',
            message: 'The rate can be {limit} an hour at most',
            because:
              'Any dearer and teams hire the hotel over the road, which costs the company real money.',
          },
          {
            kind: 'min',
            field: 'hourlyRate',
            message: 'The rate has to be at least {limit} an hour',
            because: 'Rooms that cost next to nothing get held all day, just in case.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a room with that name',
            because: 'Invitations show only the name, and people went to the wrong building.',
          },
          {
            kind: 'max-length',
            field: 'name',
            message: 'The name has to fit the door panel: {limit} characters',
            because: 'The panels do not wrap or scroll.',
          },
          {
            kind: 'min-length',
            field: 'name',
            message: 'Use a name of {limit} characters or more',
            because: 'Short codes get confused with desk labels on the floor plan.',
          },
        ],
      },
    ),
    defineAllocator(
      'booking',
      'A room held for one meeting, from a start time to an end time.',
      {
        title: text(
          'Quarterly planning',
          'Second-round interview',
          'Supplier negotiation',
          'New starter welcome',
          'Board pre-read',
        ),
        roomId: ref('room'),
        organiser: person,
        attendees: number(2, 24, 'people'),
        setupMinutes: called('setup time', number(5, 45, 'minutes', 'setting')),
        purpose: choice('internal', 'interview', 'client', 'training'),
      },
      {
        vital: true,
        aka: ['scheduling', 'calendar', 'diary'],
        features: ['calendar', 'utilisation', 'reminders', 'outbound', 'forecast'],
        operations: ['check-in', 'extend', 'end-early', 'repeat', 'under-way'],
        notes: {
          attendees: 'Those in the room. People who dial in do not count.',
          setupMinutes: 'For the porters to move furniture. It is part of the booked time.',
          purpose: 'Reception is told about client meetings and interviews.',
        },
        rules: [
          {
            kind: 'fits',
            field: 'attendees',
            within: 'capacity',
            code: 'ROOM_TOO_SMALL',
            message: 'That room does not seat so many',
            because: 'People used to drag chairs in from next door, which blocks the way out.',
          },
          {
            kind: 'min',
            field: 'attendees',
            message: 'A room is for {limit} people or more',
            because: 'Half of all bookings were one person on a call. There are booths for that.',
          },
          {
            kind: 'max',
            field: 'setupMinutes',
            message: 'Setup can take {limit} minutes at most',
            because: 'Anything longer is a change of layout, which facilities do overnight.',
          },
          {
            kind: 'max-duration',
            message: 'A booking can last {limit} hours at most',
            because: 'Project teams were taking rooms as private offices.',
          },
          {
            kind: 'min-duration',
            message: 'Book at least {limit} minutes',
            because: 'Shorter bookings leave gaps that nobody can use.',
          },
          {
            kind: 'horizon',
            message: 'Rooms can be booked {limit} days ahead',
            because: 'Standing meetings outlive their projects, and the room sits empty.',
          },
          {
            kind: 'opening-hours',
            code: 'BUILDING_CLOSED',
            message: 'The building is closed at that time',
            because:
              'Outside these hours the landlord turns off the ventilation and charges to put it back on.',
          },
          {
            kind: 'weekdays',
            message: 'The offices are closed at weekends',
            because: 'There is no first aider or fire warden in.',
          },
          {
            kind: 'alignment',
            because:
              'The door panels draw the day as a grid, and a start between its lines shows the room as free.',
          },
          {
            kind: 'max-length',
            field: 'title',
            message: 'Keep the title to {limit} characters',
            because: 'It is shown on the door panel, in one line.',
          },
          {
            kind: 'digit-run',
            field: 'title',
            code: 'DIAL_IN_IN_TITLE',
            message: 'Leave numbers of more than {limit} digits out of the title',
            because:
              'People paste in the dial-in code, and anyone walking past the door can read it.',
          },
        ],
      },
    ),
    defineCatalogue(
      'team',
      'A group of colleagues who share a budget for rooms and desks.',
      {
        name: text('Customer Success', 'Data Platform', 'Brand Studio', 'Treasury'),
        lead: person,
        headcount: number(3, 80, 'people', 'size'),
        monthlyBudget: money(200, 6000),
        workPattern: choice('office-first', 'hybrid', 'remote-first'),
      },
      {
        aka: ['crews', 'groups'],
        features: ['import', 'export'],
        operations: ['merge', 'review'],
        derived: { budgetPerHead: 'monthlyBudget / headcount' },
        notes: {
          headcount: 'With contractors, who need desks like anyone else.',
          monthlyBudget: 'What is left does not carry over.',
          workPattern: 'Decides how many desks we plan for the team.',
        },
        rules: [
          {
            kind: 'max',
            field: 'headcount',
            code: 'TEAM_TOO_LARGE',
            message: 'Split a team of more than {limit}',
            because: 'A whole department as one team tells us nothing about who uses the space.',
          },
          {
            kind: 'min',
            field: 'headcount',
            code: 'TEAM_TOO_SMALL',
            message: 'A team is at least {limit} people',
            because:
              'With fewer, the usage reports show when one person comes in. The works council objected.',
          },
          {
            kind: 'max',
            field: 'monthlyBudget',
            message: 'Budgets over {limit} a month are set by finance',
            because: "That is as far as the workplace team's authority goes.",
          },
          {
            kind: 'cap-when',
            field: 'monthlyBudget',
            when: 'remote-first',
            message: 'A remote-first team gets {limit} a month at most',
            because: 'They have a travel budget for their get-togethers instead.',
          },
          {
            kind: 'min',
            field: 'monthlyBudget',
            message: 'A team needs at least {limit} a month',
            because:
              "Less does not cover a weekly meeting, and they end up booking under another team's name.",
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a team with that name',
            because: 'Finance match the monthly recharge by name.',
          },
          {
            kind: 'max-length',
            field: 'name',
            message: 'Keep the name to {limit} characters',
            because: 'The recharge file has a fixed column for it.',
          },
          {
            kind: 'min-length',
            field: 'name',
            message: 'Spell the name out, in {limit} characters or more',
            because: 'Several teams have the same initials.',
          },
        ],
      },
    ),
    defineWorkflow(
      'catering order',
      'Food and drink brought to a room for a meeting.',
      {
        menu: text('Sandwich platter', 'Coffee and pastries', 'Bento lunch', 'Fruit and juices'),
        roomId: ref('room'),
        portions: number(4, 60, 'portions'),
        pricePerHead: money(4, 35),
        diet: choice('standard', 'vegetarian', 'vegan', 'halal'),
        serveOn: called('serving date', date),
        allergyNotes: optional(
          note(
            'One guest has a severe nut allergy',
            'Two coeliac portions, wrapped separately',
            'No sesame on any of the platters',
          ),
        ),
      },
      {
        confirm: ['placed', 'confirmed'],
        prepare: ['confirmed', 'in-kitchen'],
        serve: ['in-kitchen', 'served'],
        cancel: ['placed', 'confirmed', 'cancelled'],
      },
      {
        aka: ['hospitality', 'refreshments', 'kitchen'],
        features: ['forecast', 'export', 'reminders', 'calendar', 'overview'],
        operations: ['duplicate', 'postpone', 'reassign', 'bulk-transition'],
        derived: { total: 'portions * pricePerHead' },
        notes: {
          diet: 'For the whole order. Mixed needs are placed as separate orders, so that they are plated apart.',
          allergyNotes: 'Printed on the kitchen ticket exactly as typed.',
          cancel: 'Once the kitchen has started, the food is paid for whether or not it is eaten.',
        },
        rules: [
          {
            kind: 'max',
            field: 'portions',
            message: 'The kitchen can do {limit} portions an order',
            because: 'More goes to an outside caterer, through the events team.',
          },
          {
            kind: 'cap-when',
            field: 'portions',
            when: 'halal',
            message: 'The kitchen can do {limit} halal portions an order',
            because: 'They are bought in from a certified supplier, who has a daily limit.',
          },
          {
            kind: 'min',
            field: 'portions',
            message: 'Order at least {limit} portions',
            because: 'It is not worth sending a trolley up for fewer. The cafe does takeaway.',
          },
          {
            kind: 'max',
            field: 'pricePerHead',
            code: 'OVER_HOSPITALITY_LIMIT',
            message: 'Catering is limited to {limit} a head',
            because: 'Above this it is entertainment, which is taxed and has to be declared.',
          },
          {
            kind: 'lead-time',
            field: 'serveOn',
            code: 'KITCHEN_NEEDS_NOTICE',
            message: "The kitchen needs {limit} days' notice",
            because: 'Fresh food is ordered in, and they keep no stock.',
          },
          {
            kind: 'date-horizon',
            field: 'serveOn',
            message: 'Orders open {limit} days ahead',
            because: 'The menu and its prices change with the season.',
          },
          {
            kind: 'date-cap',
            field: 'serveOn',
            code: 'KITCHEN_FULL',
            message: 'The kitchen already has {limit} orders that day',
            because: 'Everyone wants lunch at the same time, and there are only so many trolleys.',
          },
          {
            kind: 'max-length',
            field: 'allergyNotes',
            message: 'Keep the allergy notes to {limit} characters',
            because:
              "The kitchen's printer drops the rest without saying so, which is dangerous here.",
          },
          {
            kind: 'max-length',
            field: 'menu',
            message: 'Keep the menu to {limit} characters',
            because: 'It has one line on the kitchen ticket.',
          },
        ],
      },
    ),
    defineWorkflow(
      'visitor pass',
      'Lets someone from outside into the building for a visit.',
      {
        visitorName: person,
        company: text('Harrow & Finch', 'Nordlys Design', 'Okafor Legal', 'Tidewater Audit'),
        partySize: number(1, 12, 'people'),
        validHours: called('pass length', number(2, 10, 'hours', 'setting')),
        clearance: choice('escorted', 'meeting-floors', 'all-floors'),
        visitOn: date,
      },
      {
        approve: ['requested', 'approved'],
        admit: ['approved', 'on-site'],
        release: ['on-site', 'departed'],
        decline: ['requested', 'declined'],
      },
      {
        aka: ['reception', 'lobby', 'guests'],
        features: ['retention', 'export', 'reminders', 'forecast'],
        operations: ['bulk-transition', 'duplicate', 'postpone', 'suggest'],
        notes: {
          partySize: 'With the named visitor, who signs for the others.',
          admit: 'Reception has seen some identification. From now on they are on the fire roll.',
          release:
            'Takes them off the fire roll, so it matters even when the badge is not handed back.',
        },
        rules: [
          {
            kind: 'max',
            field: 'partySize',
            code: 'GROUP_TOO_LARGE',
            message: 'One pass covers up to {limit} people',
            because: 'A host has to be able to account for all of them at the assembly point.',
          },
          {
            kind: 'cap-when',
            field: 'partySize',
            when: 'all-floors',
            message: 'An all-floors pass covers up to {limit} people',
            because:
              'Security will not have larger groups walking about where customer data is on screens.',
          },
          {
            kind: 'max',
            field: 'validHours',
            message: 'A pass lasts {limit} hours at most',
            because:
              'Someone who is here for longer is a contractor, and needs the safety induction.',
          },
          {
            kind: 'min',
            field: 'validHours',
            message: 'A pass lasts at least {limit} hours',
            because:
              'Meetings overrun, and an expired badge will not open the gates to let them out.',
          },
          {
            kind: 'date-horizon',
            field: 'visitOn',
            message: 'Visitors can be registered {limit} days ahead',
            because: "We should not hold outsiders' names for longer than we need to.",
          },
          {
            kind: 'lead-time',
            field: 'visitOn',
            message: "Security needs {limit} days' notice of a visitor",
            because:
              "The landlord's front desk gets our list in advance, and turns away anyone who is not on it.",
          },
          {
            kind: 'max-length',
            field: 'company',
            message: 'The company has to fit the badge: {limit} characters',
            because: 'The badge printer shrinks longer text until it cannot be read.',
          },
          {
            kind: 'min-length',
            field: 'company',
            message: "Give the company's name, in {limit} characters or more",
            because:
              'Hosts type a dash to get past the form, and reception cannot tell who has arrived.',
          },
        ],
      },
    ),
    defineLedger(
      'credit entry',
      'Room credits granted to a team, or spent by it.',
      {
        memo: text(
          'Monthly allowance',
          'Boardroom, half day',
          'Late cancellation',
          'Offsite top-up',
        ),
        teamId: ref('team'),
        credits: number(5, 200, 'credits'),
        cashValue: money(10, 900),
        source: choice('plan', 'usage', 'goodwill', 'purchase'),
      },
      {
        aka: ['allowances', 'wallet', 'chargeback'],
        features: ['statement', 'reconciliation', 'export', 'trend'],
        operations: ['runway', 'reconcile'],
        notes: {
          cashValue:
            'What finance recharges for it. Fixed when it is entered, as the price of a credit changes.',
          source:
            'Plan is the monthly allowance. Goodwill makes up for a room that could not be used.',
        },
        rules: [
          {
            kind: 'overdraft',
            code: 'OUT_OF_CREDITS',
            message: 'A team can go {limit} credits below zero at most',
            because: 'Nobody should lose a client meeting because the allowance arrives tomorrow.',
          },
          {
            kind: 'max',
            field: 'credits',
            message: 'One entry can be {limit} credits at most',
            because:
              "Larger grants come out of another team's share, so the head of workplace makes them.",
          },
          {
            kind: 'cap-when',
            field: 'credits',
            when: 'goodwill',
            message: 'Goodwill is limited to {limit} credits',
            because: 'The front desk gives these on its own say.',
          },
          {
            kind: 'min',
            field: 'credits',
            message: 'The smallest entry is {limit} credits',
            because: 'That is the shortest booking of the cheapest room.',
          },
          {
            kind: 'max',
            field: 'cashValue',
            code: 'NEEDS_PURCHASE_ORDER',
            message: 'Over {limit} needs a purchase order',
            because: 'Finance will not move more between cost centres on our word alone.',
          },
          {
            kind: 'min',
            field: 'cashValue',
            message: 'Amounts under {limit} are not recharged',
            because: 'The journal would cost more to post than it moves.',
          },
          {
            kind: 'max-length',
            field: 'memo',
            message: 'Keep the memo to {limit} characters',
            because: 'It becomes the description on the finance journal.',
          },
          {
            kind: 'min-length',
            field: 'memo',
            message: 'Say what it is for, in {limit} characters or more',
            because: 'Team leads query every line that they do not recognise.',
          },
        ],
      },
    ),
    defineCatalogue(
      'desk',
      'A shared desk that anyone may take for the day.',
      {
        label: text('Window 12', 'Atrium 4', 'Library 7', 'Mezzanine 21'),
        monitors: number(1, 4, 'screens', 'size'),
        dayRate: money(8, 45),
        zone: choice('quiet', 'collaborative', 'drop-in'),
        heightAdjustable: flag,
      },
      {
        aka: ['workstations', 'seats'],
        features: ['alternatives', 'import'],
        operations: ['reprice', 'toggle', 'tags'],
        notes: {
          label: 'As on the sticker, which is how people find it.',
          heightAdjustable: 'Some people need one on medical advice.',
          zone: 'No calls in the quiet zone.',
        },
        rules: [
          {
            kind: 'max',
            field: 'monitors',
            message: 'A desk takes {limit} monitors at most',
            because: 'The docks cannot drive more, and the arms are not rated for the weight.',
          },
          {
            kind: 'max',
            field: 'dayRate',
            message: 'A desk can cost {limit} a day at most',
            because:
              'It has to stay below the coworking space that teams would otherwise put on expenses.',
          },
          {
            kind: 'cap-when',
            field: 'dayRate',
            when: 'drop-in',
            message: 'A drop-in desk can cost {limit} a day at most',
            because: 'They are benches with no locker, meant for an hour between meetings.',
          },
          {
            kind: 'min',
            field: 'dayRate',
            message: 'A desk costs at least {limit} a day',
            because: 'When they were nearly free, people booked all week and came in once.',
          },
          {
            kind: 'unique',
            field: 'label',
            message: 'Another desk has that label',
            because: 'Two people turn up at the same desk, each with a valid booking.',
          },
          {
            kind: 'max-length',
            field: 'label',
            message: 'The label has to fit the sticker: {limit} characters',
            because: 'It shares the sticker with the QR code.',
          },
          {
            kind: 'min-length',
            field: 'label',
            message: 'Use a label of {limit} characters or more',
            because: 'A bare number does not say which part of the floor to look in.',
          },
          {
            kind: 'word-count',
            field: 'label',
            message: 'Keep the label to {limit} words',
            because: 'The floor plan has little room beside each desk.',
          },
        ],
      },
    ),
    defineWorkflow(
      'fault ticket',
      'Something broken in a room, followed until it works again.',
      {
        headline: text(
          'Blind stuck half open',
          'Ceiling mic crackles',
          'Projector shows no signal',
          'Door will not latch',
        ),
        roomId: ref('room'),
        severity: choice('cosmetic', 'disruptive', 'unusable'),
        estimatedCost: money(20, 1500),
        downtimeHours: called('downtime', number(1, 72, 'hours', 'quantity')),
        reportedBy: person,
      },
      {
        triage: ['reported', 'triaged'],
        start: ['triaged', 'in-repair'],
        fix: ['in-repair', 'fixed'],
        dismiss: ['reported', 'triaged', 'dismissed'],
      },
      {
        aka: ['repairs', 'upkeep', 'helpdesk'],
        features: ['priority', 'service-level', 'ageing', 'duplicates', 'digest'],
        operations: ['claim', 'escalate', 'reopen', 'watch', 'snooze'],
        notes: {
          severity:
            'Unusable does not close the room by itself. Someone still has to move its bookings.',
          downtimeHours: 'Office hours only.',
          dismiss: 'For what is not a fault. Most are a cable in the wrong socket.',
        },
        rules: [
          {
            kind: 'max',
            field: 'estimatedCost',
            code: 'NEEDS_QUOTES',
            message: 'Work over {limit} needs quotes',
            because:
              'Above this it is outside the maintenance contract, and goes through purchasing.',
          },
          {
            kind: 'cap-when',
            field: 'estimatedCost',
            when: 'cosmetic',
            message: 'Cosmetic work is limited to {limit}',
            because: 'Larger jobs wait for the yearly redecoration, which the landlord shares.',
          },
          {
            kind: 'min',
            field: 'estimatedCost',
            message: 'Allow at least {limit}',
            because: 'The contractor charges this just to come out.',
          },
          {
            kind: 'max',
            field: 'downtimeHours',
            message: 'Over {limit} hours is a closure, not a fault',
            because: 'People with bookings have to be told and moved, which a ticket does not do.',
          },
          {
            kind: 'quota',
            field: 'roomId',
            message: 'That room has {limit} reports waiting; it is probably one of those',
            because: 'Every meeting in a room with a dead screen reports it again.',
          },
          {
            kind: 'min-length',
            field: 'headline',
            message: 'Say what is wrong, in {limit} characters or more',
            because: 'The engineer needs to know what to bring.',
          },
          {
            kind: 'max-length',
            field: 'headline',
            message: 'Keep the headline to {limit} characters',
            because: 'It goes to the engineer as a text message.',
          },
        ],
      },
    ),
    defineAllocator(
      'cleaning slot',
      'Time when a room is closed so that it can be cleaned and reset.',
      {
        task: text(
          'Reset after workshop',
          'Carpet shampoo',
          'Whiteboards and glass',
          'Evening tidy',
        ),
        roomId: ref('room'),
        crewSize: number(1, 6, 'people', 'setting'),
        charge: money(15, 240),
        depth: choice('quick', 'deep', 'standard'),
      },
      {
        aka: ['housekeeping', 'janitorial'],
        features: ['calendar', 'export', 'utilisation'],
        operations: ['repeat', 'extend', 'end-early'],
        notes: {
          charge: 'What the contractor bills on top of the nightly clean.',
          depth: 'After a deep clean the carpet is wet, so book the drying time too.',
        },
        rules: [
          {
            kind: 'max',
            field: 'crewSize',
            message: 'The contractor can send {limit} people at most',
            because: 'That is everyone on the day shift.',
          },
          {
            kind: 'max',
            field: 'charge',
            message: 'Cleaning over {limit} needs a quote',
            because: "The contract's price list stops here.",
          },
          {
            kind: 'cap-when',
            field: 'charge',
            when: 'quick',
            message: 'A quick clean costs {limit} at most',
            because: 'We were being billed deep-clean prices for wiping a table.',
          },
          {
            kind: 'min',
            field: 'charge',
            message: 'The minimum charge is {limit}',
            because: 'The contractor bills this however small the job.',
          },
          {
            kind: 'notice',
            message: "The cleaners need {limit} hours' notice",
            because: 'Their supervisor hands out the jobs at the start of each shift.',
          },
          {
            kind: 'max-duration',
            message: 'A room can be closed for {limit} hours at most',
            because: 'Longer jobs are done overnight, when nobody wants the room.',
          },
          {
            kind: 'min-duration',
            message: 'Allow at least {limit} minutes',
            because: 'Getting the trolley up in the goods lift takes most of a shorter slot.',
          },
          {
            kind: 'daily-cap',
            message: 'That room is already cleaned {limit} times that day',
            because: 'Any more and it is closed for longer than it is open.',
          },
          {
            kind: 'weekdays',
            message: 'There are no cleaners at weekends',
            because: 'The contract is for weekdays, and anything else is at double time.',
          },
        ],
      },
    ),
    defineWorkflow(
      'equipment loan',
      'Portable equipment that a team borrows from the front desk.',
      {
        item: text(
          'Conference speaker',
          'Portable projector',
          'Flip chart stand',
          'Wireless presenter',
        ),
        teamId: ref('team'),
        quantity: number(1, 10, 'items'),
        deposit: money(10, 300),
        condition: choice('as-new', 'good', 'worn'),
        dueOn: called('return date', date),
      },
      {
        collect: ['reserved', 'on-loan'],
        chase: ['on-loan', 'overdue'],
        receive: ['on-loan', 'overdue', 'returned'],
      },
      {
        aka: ['gear', 'lending', 'kit'],
        features: ['reminders', 'ageing', 'export', 'overview'],
        operations: ['postpone', 'suggest', 'duplicate'],
        notes: {
          deposit: "Held against the team's budget, and released when everything is back.",
          condition: 'When it went out, so that there is no argument afterwards.',
          receive: 'Count the cables and the remote first. They are what goes missing.',
        },
        rules: [
          {
            kind: 'max',
            field: 'quantity',
            message: 'A team can borrow {limit} at a time',
            because: 'One offsite used to empty the cupboard for everyone else.',
          },
          {
            kind: 'max',
            field: 'deposit',
            message: 'The deposit can be {limit} at most',
            because: 'Anything that needs more is not lent out without a technician.',
          },
          {
            kind: 'cap-when',
            field: 'deposit',
            when: 'worn',
            message: 'The deposit on worn equipment is {limit} at most',
            because: 'We should not hold more than the thing is worth.',
          },
          {
            kind: 'min',
            field: 'deposit',
            message: 'Take a deposit of at least {limit}',
            because: 'With less at stake, nobody bothers to bring it back.',
          },
          {
            kind: 'date-horizon',
            field: 'dueOn',
            code: 'LOAN_TOO_LONG',
            message: 'A loan can run for {limit} days at most',
            because: 'A team that needs it for longer should buy its own.',
          },
          {
            kind: 'quota',
            field: 'teamId',
            message: 'That team has {limit} loans waiting to be collected',
            because: 'Reserved equipment sits behind the desk where nobody else can have it.',
          },
          {
            kind: 'max-length',
            field: 'item',
            message: 'Keep the item to {limit} characters',
            because: 'It is printed on the luggage tag that goes with it.',
          },
          {
            kind: 'min-length',
            field: 'item',
            message: 'Name the item in {limit} characters or more',
            because: 'The front desk has to find it in the cupboard from this.',
          },
        ],
      },
    ),
  ],
};
