import { ageing } from './ageing.js';
import { alternatives } from './alternatives.js';
import { calendar } from './calendar.js';
import { digest } from './digest.js';
import { duplicates } from './duplicates.js';
import { csvExport } from './export.js';
import { forecast } from './forecast.js';
import { csvImport } from './import.js';
import { inbound } from './inbound.js';
import type { FeatureKind } from './kind.js';
import { leaderboard } from './leaderboard.js';
import { outbound } from './outbound.js';
import { overview } from './overview.js';
import { pricing } from './pricing.js';
import { priority } from './priority.js';
import { quality } from './quality.js';
import { reconciliation } from './reconciliation.js';
import { reminders } from './reminders.js';
import { retention } from './retention.js';
import { search } from './search.js';
import { serviceLevel } from './service-level.js';
import { signOff } from './sign-off.js';
import { statement } from './statement.js';
import { trend } from './trend.js';
import { utilisation } from './utilisation.js';

export const FEATURE_KINDS: readonly FeatureKind[] = [
  ageing,
  alternatives,
  calendar,
  digest,
  duplicates,
  csvExport,
  forecast,
  csvImport,
  inbound,
  leaderboard,
  outbound,
  overview,
  pricing,
  priority,
  quality,
  reconciliation,
  reminders,
  retention,
  search,
  serviceLevel,
  signOff,
  statement,
  trend,
  utilisation,
];
