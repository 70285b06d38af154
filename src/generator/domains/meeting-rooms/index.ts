import type { Domain } from '../types.js';
import { buildings } from './buildings.js';
import { conferencing } from './conferencing.js';
import { hire } from './hire.js';
import { occupancy } from './occupancy.js';
import { workplace } from './workplace.js';

export const meetingRooms: Domain = {
  id: 'meeting-rooms',
  products: [
    'Roomwick',
    'Huddlemere',
    'Nookline',
    'Slotwren',
    'Atrivo',
    'Gatherwell',
    'Floorlark',
    'Convenly',
    'Alcovia',
    'Doorplate',
    'Quorumly',
    'Tablemoor',
    'Parlourly',
  ],
  summary: 'books meeting rooms and desks across our offices',
  areas: [workplace, buildings, conferencing, occupancy, hire],
  sideAreas: [
    'facilities',
    'procurement',
    'billing',
    'devices',
    'people',
    'support',
    'sustainability',
    'travel',
  ],
};
