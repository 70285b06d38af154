import type { Area } from '../types.js';
import { analytics } from './analytics.js';
import { benefits } from './benefits.js';
import { billing } from './billing.js';
import { compliance } from './compliance.js';
import { consulting } from './consulting.js';
import { content } from './content.js';
import { devices } from './devices.js';
import { facilities } from './facilities.js';
import { finance } from './finance.js';
import { giving } from './giving.js';
import { identity } from './identity.js';
import { integrations } from './integrations.js';
import { legal } from './legal.js';
import { localisation } from './localisation.js';
import { loyalty } from './loyalty.js';
import { marketing } from './marketing.js';
import { notifications } from './notifications.js';
import { partners } from './partners.js';
import { payroll } from './payroll.js';
import { people } from './people.js';
import { privacy } from './privacy.js';
import { procurement } from './procurement.js';
import { quality } from './quality.js';
import { recruiting } from './recruiting.js';
import { reliability } from './reliability.js';
import { reporting } from './reporting.js';
import { research } from './research.js';
import { roadmap } from './roadmap.js';
import { sales } from './sales.js';
import { security } from './security.js';
import { support } from './support.js';
import { sustainability } from './sustainability.js';
import { training } from './training.js';
import { travel } from './travel.js';

/** Domain-independent areas, in the default order of addition. */
export const COMMON_AREAS: readonly Area[] = [
  billing,
  identity,
  notifications,
  reporting,
  integrations,
  support,
  people,
  procurement,
  finance,
  compliance,
  marketing,
  sales,
  legal,
  devices,
  security,
  content,
  facilities,
  training,
  partners,
  analytics,
  payroll,
  recruiting,
  travel,
  quality,
  privacy,
  reliability,
  roadmap,
  research,
  localisation,
  sustainability,
  consulting,
  benefits,
  loyalty,
  giving,
];
