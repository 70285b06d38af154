import type { Domain } from '../types.js';
import { charts } from './charts.js';
import { insurance } from './insurance.js';
import { pharmacy } from './pharmacy.js';
import { practice } from './practice.js';
import { surgery } from './surgery.js';

export const clinic: Domain = {
  id: 'clinic',
  products: [
    'Mendwick',
    'Carewren',
    'Tendmoor',
    'Pulsefen',
    'Salvemere',
    'Wardlark',
    'Chartfen',
    'Poultice',
    'Healwick',
    'Rotamend',
    'Bedsidely',
    'Tonicwell',
    'Triagewren',
  ],
  summary: 'runs the front desk and the consulting rooms of our family practices',
  areas: [practice, charts, pharmacy, insurance, surgery],
  sideAreas: [
    'people',
    'procurement',
    'billing',
    'facilities',
    'training',
    'privacy',
    'quality',
    'compliance',
  ],
};
