import type { Domain } from '../types.js';
import { customs } from './customs.js';
import { drivers } from './drivers.js';
import { freight } from './freight.js';
import { subcontracting } from './subcontracting.js';
import { warehouse } from './warehouse.js';

export const logistics: Domain = {
  id: 'logistics',
  products: [
    'Haulwick',
    'Palletry',
    'Docklark',
    'Cratemoor',
    'Lanewren',
    'Cartavo',
    'Drayline',
    'Tarewell',
    'Freightfen',
    'Axlemere',
    'Ladenly',
    'Kerbhaul',
    'Trunkwise',
  ],
  summary: 'moves palletised freight between our depots and on to customers',
  areas: [freight, warehouse, drivers, subcontracting, customs],
  sideAreas: [
    'billing',
    'procurement',
    'support',
    'people',
    'finance',
    'facilities',
    'payroll',
    'training',
  ],
};
