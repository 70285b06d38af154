import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, money, number, person, ref, text } = field;

export const customs: Area = {
  name: 'customs',
  about: 'Getting goods across borders lawfully.',
  entities: [
    defineCatalogue(
      'commodity',
      'A class of goods in the customs tariff.',
      {
        description: text('Ceramic tiles, glazed', 'Bicycles, not motorised', 'Roasted coffee'),
        dutyRate: number(1, 20, 'percent', 'size'),
        needsLicence: flag,
      },
      {
        aka: ['classification', 'nomenclature'],
        features: ['import', 'search'],
        operations: ['review', 'toggle'],
        notes: {
          dutyRate: 'The standard rate. An origin certificate may bring it down.',
        },
        rules: [
          {
            kind: 'max',
            field: 'dutyRate',
            message: 'Rates over {limit}% have to be entered by the customs team',
            because:
              'Those are anti-dumping duties, which depend on the maker as well as the goods.',
          },
          {
            kind: 'max-length',
            field: 'description',
            message: 'Keep the description to {limit} characters',
            because:
              'The declaration has no room for more, and a cut-off description gets the load stopped.',
          },
          {
            kind: 'min-length',
            field: 'description',
            message: 'Describe the goods in {limit} characters or more',
            because: 'Customs reject vague words such as "parts".',
          },
        ],
      },
    ),
    defineCatalogue(
      'customs broker',
      'An agent who files declarations for us at one border.',
      {
        firm: text('Delacroix Douane', 'Channel Clearance', 'Basel Zollservice'),
        deskEmail: email,
        feePerEntry: called('entry fee', money(25, 120)),
      },
      {
        aka: ['agents', 'forwarders'],
        features: ['export'],
        operations: ['review', 'reprice'],
        notes: {
          deskEmail:
            "Staffed at night. A named person's inbox leaves drivers waiting at the border.",
        },
        rules: [
          {
            kind: 'max',
            field: 'feePerEntry',
            message: 'We pay {limit} an entry at most',
            because: 'That is what we charge the customer for clearance.',
          },
          {
            kind: 'unique',
            field: 'firm',
            message: 'That broker is already on file',
            because: 'Duty is settled by broker, and a second record would split the balance.',
          },
        ],
      },
    ),
    defineWorkflow(
      'customs declaration',
      'Tells the authorities what a shipment holds.',
      {
        entryNumber: code('MRN'),
        shipmentId: ref('shipment'),
        customsValue: money(200, 60000),
        regime: choice('free-circulation', 'transit', 'temporary'),
        origin: called('country of origin', text('Portugal', 'Vietnam', 'Morocco')),
      },
      {
        lodge: ['prepared', 'lodged'],
        inspect: ['lodged', 'under-inspection'],
        clear: ['lodged', 'under-inspection', 'cleared'],
        seize: ['under-inspection', 'seized'],
      },
      {
        aka: ['clearance', 'entries'],
        features: ['inbound', 'priority', 'ageing', 'export'],
        operations: ['claim', 'escalate', 'watch'],
        notes: {
          customsValue: 'The invoice value plus freight and insurance as far as the border.',
          lodge: 'From here on it is a legal statement, and only customs can amend it.',
          origin: 'Where the goods were made, not where they were loaded.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'entryNumber',
            message: 'That entry number has been used',
            because:
              "Customs issue each one once. A repeat is the last load's number, pasted again.",
          },
          {
            kind: 'max',
            field: 'customsValue',
            code: 'OVER_GUARANTEE',
            message: 'Our guarantee covers up to {limit} an entry',
            because:
              'We are liable for the duty until the entry is cleared, and the bank stands behind no more.',
          },
          {
            kind: 'cap-when',
            field: 'customsValue',
            when: 'temporary',
            message: 'Temporary admission is for goods up to {limit}',
            because: 'Dearer goods need a carnet, which the owner has to get.',
          },
          {
            kind: 'min',
            field: 'customsValue',
            message: 'Goods under {limit} need no full declaration',
            because: "They go on the simplified manifest, with no broker's fee.",
          },
        ],
      },
    ),
    defineLedger(
      'duty entry',
      'Duty that a broker has paid for us, and what we have paid back.',
      {
        statement: code('DTY'),
        customsBrokerId: ref('customs broker'),
        amount: money(30, 9000),
        levy: choice('duty', 'excise', 'sales-tax'),
      },
      {
        aka: ['deferment', 'levies'],
        features: ['reconciliation', 'statement', 'export'],
        operations: ['reconcile'],
        notes: {
          levy: 'Kept apart because only sales tax can be reclaimed.',
        },
        rules: [
          {
            kind: 'overdraft',
            code: 'DEFERMENT_EXCEEDED',
            message: 'The account cannot go more than {limit} short',
            because:
              'Brokers stop clearing our loads once we are past the credit that they give us.',
          },
          {
            kind: 'max',
            field: 'amount',
            message: 'Duty over {limit} is paid by the importer',
            because: "We do not advance that much on a customer's behalf.",
          },
        ],
      },
    ),
    defineWorkflow(
      'origin certificate',
      'Proves where goods were made, for a lower rate of duty.',
      {
        exporter: text('Azulejos Ribeiro', 'Atlas Leather', 'Hanoi Cycle Works'),
        commodityId: ref('commodity'),
        localContent: number(35, 100, 'percent'),
        validUntil: date,
      },
      {
        apply: ['drafted', 'with-chamber'],
        stamp: ['with-chamber', 'stamped'],
        refuse: ['with-chamber', 'refused'],
      },
      {
        aka: ['preference', 'provenance'],
        features: ['reminders', 'ageing'],
        operations: ['duplicate', 'reopen'],
        notes: {
          localContent: 'The share of the ex-works price that arose in the exporting country.',
          stamp: 'Only the stamped original counts at the border.',
        },
        rules: [
          {
            kind: 'min',
            field: 'localContent',
            code: 'NOT_ORIGINATING',
            message: 'Local content has to be at least {limit}%',
            because: 'Below this the goods do not qualify, and the chamber keeps the fee.',
          },
          {
            kind: 'lead-time',
            field: 'validUntil',
            code: 'EXPIRES_IN_TRANSIT',
            message: 'It has to be valid for at least {limit} more days',
            because: 'What counts is the day that the goods reach the border.',
          },
          {
            kind: 'date-horizon',
            field: 'validUntil',
            message: 'A certificate is valid for {limit} days at most',
            because: 'The chamber will not stamp one for longer.',
          },
        ],
      },
    ),
    defineCatalogue(
      'trailer seal',
      'A numbered bolt that shows that the doors stayed shut.',
      {
        sealNumber: code('SL'),
        vehicleId: ref('vehicle'),
        fittedBy: person,
        intact: flag,
      },
      {
        aka: ['bolts', 'tamper'],
        features: ['export'],
        operations: ['toggle', 'for-person'],
        notes: {
          intact: 'As found on arrival. If not, the load is counted before anyone signs for it.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'sealNumber',
            code: 'SEAL_REUSED',
            message: 'That seal has been used before',
            because: 'A seal is cut off to open the doors, so the same number twice means a copy.',
          },
        ],
      },
    ),
  ],
};
