import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, number, person, ref, text } = field;

export const sustainability: Area = {
  name: 'sustainability',
  about: 'Measuring and cutting what we burn, buy and throw away.',
  entities: [
    defineCatalogue('emission source', 'Something of ours that gives off carbon.', {
      name: text('Office heating', 'Staff flights', 'Cloud hosting'),
      scope: choice('direct', 'purchased-energy', 'supply-chain'),
      baseline: number(2, 900, 'tonnes'),
    }),
    defineLedger('carbon entry', 'Carbon that is emitted, or corrected downwards.', {
      period: text('July', 'Third quarter', 'Restated 2025'),
      emissionSourceId: ref('emission source'),
      kilograms: number(50, 40000, 'kg'),
      estimated: flag,
    }),
    defineCatalogue('utility meter', 'Counts the power, gas or water that one site uses.', {
      serial: code('MTR'),
      utility: choice('electricity', 'gas', 'water'),
      whereFitted: text('Basement riser', 'Yard cabinet', 'Plant room'),
      readsItself: flag,
    }),
    defineCatalogue('meter reading', 'What a meter showed on one day.', {
      readBy: person,
      utilityMeterId: ref('utility meter'),
      units: number(1000, 900000, 'units'),
      recordedOn: date,
    }),
    defineWorkflow(
      'reduction project',
      'Spends money now to emit less later.',
      {
        title: text('LED lighting', 'Heat pump', 'Rail before air'),
        emissionSourceId: ref('emission source'),
        outlay: money(500, 120000),
        yearlySaving: number(1, 150, 'tonnes'),
      },
      {
        fund: ['proposed', 'funded'],
        install: ['funded', 'installed'],
        measure: ['installed', 'proven'],
        shelve: ['proposed', 'shelved'],
      },
    ),
    defineWorkflow(
      'offset purchase',
      'Pays for carbon to be removed elsewhere.',
      {
        scheme: text('Peat restoration', 'Biochar, Finland', 'Mangrove planting'),
        tonnes: number(5, 500, 'tonnes'),
        pricePerTonne: money(12, 300),
      },
      {
        vet: ['offered', 'vetted'],
        buy: ['vetted', 'held'],
        retire: ['held', 'retired'],
        refuse: ['offered', 'vetted', 'refused'],
      },
    ),
    defineWorkflow(
      'waste collection',
      'A load that is taken away, with its paperwork.',
      {
        transferNote: code('WTN'),
        stream: choice('paper', 'food', 'electronics', 'general'),
        weight: number(5, 900, 'kg'),
        collectOn: date,
      },
      {
        collect: ['booked', 'collected'],
        certify: ['collected', 'certified'],
        miss: ['booked', 'missed'],
        rebook: ['missed', 'booked'],
      },
    ),
    defineCatalogue('energy tariff', 'What we pay for power, and how green it is.', {
      name: text('Fixed two-year', 'Wind-backed', 'Night saver'),
      renewableShare: number(10, 100, 'percent'),
      standingCharge: money(10, 90),
      endsOn: date,
    }),
    defineAllocator('energy survey', 'A logger is clipped to a meter to see when power is used.', {
      surveyor: person,
      utilityMeterId: ref('utility meter'),
      sampleEvery: called('sampling interval', number(1, 30, 'minutes')),
    }),
    defineCatalogue('commute pledge', 'A colleague means to travel to work more lightly.', {
      colleague: person,
      switchingTo: choice('bicycle', 'train', 'car-share', 'walking'),
      daysAWeek: called('frequency', number(1, 5, 'days')),
      distance: number(2, 60, 'km'),
    }),
  ],
};
