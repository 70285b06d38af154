import { defineDomain, field } from 'trapbed';

const { choice, code, date, email, flag, money, note, number, optional, person, ref, text } = field;

export default defineDomain({
  id: 'bike-share',
  products: ['Pedalwick', 'Spokemoor', 'Kerbcycle'],
  summary: 'rents out bicycles from stations around the city',
  sideAreas: ['support', 'billing'],
  areas: [
    {
      name: 'fleet',
      about: 'The bicycles, where they stand and who has them.',
      entities: [
        {
          kind: 'catalogue',
          name: 'station',
          about: 'A row of docks on the street.',
          aka: ['docking', 'racks'],
          fields: {
            name: text('Canal Basin', 'Market Cross', 'University Gate', 'Ferry Steps'),
            docks: number(8, 60, 'docks', 'size'),
            groundRent: money(40, 600),
            power: choice('mains', 'solar', 'battery'),
            takesCards: flag,
          },
          features: ['alternatives', 'import'],
          operations: ['toggle'],
          derived: { rentPerDock: 'groundRent / docks' },
          notes: { groundRent: 'Paid to the council each month, for the pavement.' },
          rules: [
            {
              kind: 'max',
              field: 'docks',
              message: 'A station can have {limit} docks at most',
              because: 'One van has to be able to empty it.',
            },
            {
              kind: 'cap-when',
              field: 'docks',
              when: 'solar',
              code: 'PANEL_TOO_SMALL',
              because: 'In winter the panel cannot keep more locks powered.',
            },
            { kind: 'max', field: 'groundRent', because: 'No station earns enough to pay more.' },
            { kind: 'unique', field: 'name', because: 'Riders read it out when they ring us.' },
          ],
        },
        {
          kind: 'catalogue',
          name: 'bicycle',
          about: 'One bicycle that the public can ride.',
          aka: ['cycles', 'stock'],
          fields: {
            nickname: text('Blue Heron', 'Old Faithful', 'Marigold', 'Night Owl'),
            gears: number(1, 8, 'gears'),
            range: number(40, 120, 'km', 'size'),
            hourlyRate: money(2, 12),
            frame: choice('step-through', 'electric', 'cargo'),
            hasChildSeat: flag,
          },
        },
        {
          kind: 'allocator',
          name: 'reservation',
          about: 'A bicycle held for one rider, from a start time to an end time.',
          aka: ['holds', 'scheduling'],
          resource: 'bicycleId',
          fields: {
            destination: text('Botanic garden', 'Coast path', 'Central library'),
            bicycleId: ref('bicycle'),
            rider: person,
            plannedDistance: number(2, 60, 'km'),
            deposit: money(10, 150),
            cover: choice('basic', 'theft', 'full'),
          },
          features: ['reminders', 'utilisation'],
          operations: ['extend', 'end-early'],
          rules: [
            {
              kind: 'fits',
              field: 'plannedDistance',
              within: 'range',
              because: 'We have to send a van for anyone who is stranded.',
            },
            { kind: 'max-duration', because: 'For longer, the hire shops are cheaper.' },
            {
              kind: 'horizon',
              because: 'We cannot say where a bicycle will be any further ahead.',
            },
          ],
        },
        {
          kind: 'workflow',
          name: 'repair',
          about: 'Takes a bicycle off the street until it is safe again.',
          aka: ['workshop', 'mechanics'],
          fields: {
            defect: text('Rear puncture', 'Chain slips', 'Front light is dead'),
            bicycleId: ref('bicycle'),
            labour: number(10, 180, 'minutes'),
            partsCost: money(2, 220),
            urgency: choice('cosmetic', 'rideable', 'unsafe'),
            riderRemarks: optional(
              note('It clicks on every turn', 'Went flat on the bridge', 'Brakes squeal when wet'),
            ),
          },
          transitions: {
            collect: { from: ['reported'], to: 'on-stand' },
            mend: { from: ['on-stand'], to: 'mended' },
            scrap: { from: ['reported', 'on-stand'], to: 'scrapped' },
          },
        },
        {
          kind: 'ledger',
          name: 'van drop',
          about: 'Bicycles that a van brings to a station, or takes away.',
          aka: ['rebalancing', 'shuttles'],
          account: 'stationId',
          amount: 'quantity',
          fields: {
            round: text('Before the rush', 'Hilltop refill', 'After the match'),
            stationId: ref('station'),
            quantity: number(2, 24, 'bicycles'),
            kerbTime: number(5, 40, 'minutes'),
            vehicle: choice('van', 'trailer', 'cargo-trike'),
          },
        },
      ],
    },
    {
      name: 'membership',
      about: 'Regular riders and what they pay.',
      entities: [
        {
          kind: 'catalogue',
          name: 'member',
          about: 'Someone who has signed up to ride.',
          fields: { fullName: person, contactEmail: email, concession: flag },
        },
        {
          kind: 'workflow',
          name: 'season pass',
          about: 'Unlimited short rides until a date.',
          fields: {
            serial: code('PASS'),
            memberId: ref('member'),
            price: money(15, 120),
            expiresOn: date,
          },
          transitions: {
            activate: { from: ['bought', 'frozen'], to: 'active' },
            freeze: { from: ['active'], to: 'frozen' },
            expire: { from: ['active', 'frozen'], to: 'expired' },
          },
        },
      ],
    },
  ],
});
