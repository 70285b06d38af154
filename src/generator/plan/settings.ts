import { deduplicate } from '../../util/collections.js';
import type { ProductSettings } from './blueprint.js';
import type { Random } from './random.js';

const PROFILES: ProductSettings['profile'][] = [
  {
    variable: 'APP_STAGE',
    property: 'stage',
    table: 'STAGE_LIMITS',
    values: ['local', 'staging', 'production'],
  },
  {
    variable: 'SERVICE_TIER',
    property: 'tier',
    table: 'TIERS',
    values: ['standard', 'plus', 'dedicated'],
  },
  {
    variable: 'DEPLOY_TARGET',
    property: 'target',
    table: 'TARGET_LIMITS',
    values: ['laptop', 'preview', 'live'],
  },
  {
    variable: 'HOSTING_PLAN',
    property: 'plan',
    table: 'PLAN_LIMITS',
    values: ['shared', 'reserved'],
  },
  {
    variable: 'RUNTIME_PROFILE',
    property: 'profile',
    table: 'PROFILES',
    values: ['dev', 'demo', 'prod'],
  },
  {
    variable: 'INSTANCE_SIZE',
    property: 'size',
    table: 'CAPACITY',
    values: ['small', 'medium', 'large'],
  },
];

/** A locale, time zone and currency that are enabled together. */
type Market = readonly [locale: string, timeZone: string, currency: string];

const HOME_MARKET: Market = ['en-GB', 'Europe/Berlin', 'EUR'];

const EURO_MARKETS: readonly Market[] = [
  ['de-DE', 'Europe/Berlin', 'EUR'],
  ['es-ES', 'Europe/Madrid', 'EUR'],
  ['pt-PT', 'Europe/Lisbon', 'EUR'],
  ['fi-FI', 'Europe/Helsinki', 'EUR'],
];

const NON_EURO_MARKETS: readonly Market[] = [
  ['en-GB', 'Europe/London', 'GBP'],
  ['fr-FR', 'Europe/Zurich', 'CHF'],
  ['sv-SE', 'Europe/Stockholm', 'SEK'],
  ['da-DK', 'Europe/Copenhagen', 'DKK'],
  ['nb-NO', 'Europe/Oslo', 'NOK'],
  ['cs-CZ', 'Europe/Prague', 'CZK'],
  ['pl-PL', 'Europe/Warsaw', 'PLN'],
  ['ro-RO', 'Europe/Bucharest', 'RON'],
  ['en-US', 'America/New_York', 'USD'],
];

export function planSettings(random: Random): ProductSettings {
  const foreignMarkets = [
    ...random.sample(EURO_MARKETS, random.int(0, 1)),
    ...random.sample(NON_EURO_MARKETS, random.int(2, 3)),
  ];
  const markets = [HOME_MARKET, ...random.shuffle(foreignMarkets)];
  const listValues = (index: 0 | 1 | 2): string[] =>
    deduplicate(markets.map((market) => market[index]));
  return {
    apiPort: random.pick([3001, 3100, 3300, 4000, 4100, 4400, 8787]),
    locales: listValues(0),
    timeZones: listValues(1),
    currencies: listValues(2),
    profile: random.pick(PROFILES),
  };
}
