import { clinic } from './clinic/index.js';
import { logistics } from './logistics/index.js';
import { meetingRooms } from './meeting-rooms/index.js';
import type { Domain } from './types.js';

export const DOMAINS: readonly Domain[] = [meetingRooms, logistics, clinic];
