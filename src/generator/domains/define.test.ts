import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import bikeShare from '../../../examples/domains/bike-share.js';
import { InputError } from '../../util/errors.js';
import { defineDomain } from './define.js';
import { field } from './fields.js';
import type { Domain } from './types.js';

vi.mock('trapbed', () => import('../../index.js'));

const STATION = 'areas[0].entities[0]';
const RESERVATION = 'areas[0].entities[2]';
const REPAIR = 'areas[0].entities[3]';
const VAN_DROP = 'areas[0].entities[4]';
const MEMBER = 'areas[1].entities[0]';

/** Returns a copy of the example domain with `value` at `path`. */
function replaceValue(path: string, value: unknown): Domain {
  const domain = structuredClone(bikeShare);
  const keys = path.match(/\w+/g)!;
  const parent = keys.slice(0, -1).reduce<object>((part, key) => Reflect.get(part, key), domain);
  Reflect.set(parent, keys.at(-1)!, value);
  return domain;
}

function getValidationMessage(domain: unknown): string {
  try {
    defineDomain(domain as Domain);
    return '';
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return (error as InputError).message;
  }
}

function listPaths(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const itemPath = `${path}.${key}`;
    return [itemPath, ...listPaths(item, itemPath)];
  });
}

test('returns an equal copy of a valid domain', () => {
  const copy = defineDomain(bikeShare);
  expect(copy).toEqual(bikeShare);
  expect(copy.areas[0]).not.toBe(bikeShare.areas[0]);
});

test('an entity may share its name with a common one', () => {
  expect(getValidationMessage(replaceValue('areas[1].entities[1].name', 'invoice'))).toBe('');
});

test.each<[string, unknown, string]>([
  ['id', 'Bike Share', '"Bike Share" must be lower-case words'],
  ['products', [], 'at least 1 entries; received 0'],
  ['products[0]', '../up', 'letters, digits and spaces'],
  ['summary', 'two\nlines', 'must be one non-empty line'],
  [`${MEMBER}.about`, 'Pays $fee a month.', 'inserted into code comments'],
  ['areas[1].about', 'Files under */old.', 'inserted into code comments'],
  [`${REPAIR}.transitions.validate`, { from: ['mended'], to: 'done' }, 'built-in functions'],
  ['areas', [], 'must not be empty'],
  ['areas[1].name', 'web', 'a reserved directory name'],
  ['areas[1].name', 'fleet', 'duplicate area name'],
  ['areas[1].about', 'A testbed for riders.', '"testbed" would reveal to an agent'],
  [MEMBER, { ...bikeShare.areas[1]!.entities[0], colour: 'red' }, 'Unrecognized key: "colour"'],
  [`${MEMBER}.kind`, 'list', 'catalogue'],
  [`${MEMBER}.name`, 'Member', 'must be lower-case words'],
  [`${MEMBER}.name`, 'members', 'must be singular'],
  [`${MEMBER}.name`, 'sheep', 'a plural that differs'],
  [`${MEMBER}.name`, 'station', 'duplicate entity name'],
  [`${MEMBER}.name`, 'package', 'is reserved'],
  [`${MEMBER}.name`, 'argument', 'is reserved'],
  [`${MEMBER}.name`, 'time zone', 'is reserved'],
  [`${MEMBER}.name`, 'repair summary', 'a type generated for "repair"'],
  [`${MEMBER}.name`, 'invoice list', 'a type generated for "invoice"'],
  [`${MEMBER}.fields`, { fullName: field.person }, '2 to 20 fields; received 1'],
  [`${MEMBER}.fields.fullName`, field.optional(field.person), 'cannot be optional'],
  [`${MEMBER}.fields.status`, field.flag, 'a built-in field name'],
  [`${MEMBER}.fields.class`, field.flag, 'reserved in JavaScript'],
  [`${MEMBER}.fields.constructor`, field.flag, 'reserved in JavaScript'],
  [`${MEMBER}.fields.date_of_birth`, field.date, 'must be in camel case'],
  [`${MEMBER}.fields.home`, field.ref('station'), 'must end in "Id"'],
  [`${MEMBER}.fields.lastProbe`, field.date, '"probe" would reveal to an agent'],
  [`${STATION}.aka[0]`, 'stations', 'must share no word'],
  [`${STATION}.aka[0]`, 'bicycles', 'used as a directory name'],
  [`${REPAIR}.aka[0]`, 'racks', 'used as a directory name'],
  [`${STATION}.fields.docks.max`, 8, 'greater than min (8); received 8'],
  [`${STATION}.fields.docks.min`, 1.5, 'expected int'],
  [`${STATION}.fields.docks.unit`, '%', 'letters only'],
  [`${STATION}.fields.name.examples`, ['One', 'Two'], 'at least 3 entries; received 2'],
  [`${STATION}.fields.name.examples`, ['One', 'Two', 'ONE '], 'duplicates'],
  [`${STATION}.fields.name.examples[1]`, 'x'.repeat(40), 'under 40 characters'],
  [`${STATION}.fields.power.values[0]`, 'On Grid', 'must be lower-case words'],
  [`${REPAIR}.fields.riderRemarks.examples[0]`, 'Squeaks', 'at least 2 words'],
  [`${REPAIR}.fields.bicycle`, field.flag, 'the same label as "bicycleId"'],
  [`${REPAIR}.fields.bicycleId.to`, 'member', 'Valid: station, bicycle, reservation.'],
  [`${REPAIR}.fields.bicycleId.to`, 'repair', 'not an entity listed before'],
  [`${REPAIR}.transitions`, {}, 'at least 2 entries; received 0'],
  [`${REPAIR}.transitions.mend.from`, ['on-stnad'], '"on-stnad" is unreachable'],
  [`${REPAIR}.transitions.mend.to`, 'on-stand', 'also listed in "from"'],
  [`${REPAIR}.transitions.create`, { from: ['mended'], to: 'done' }, 'built-in functions'],
  [`${RESERVATION}.resource`, 'rider', 'not a required ref field. Valid: bicycleId.'],
  [`${VAN_DROP}.account`, 'station', 'Valid: stationId.'],
  [`${STATION}.fields.docks.means`, 'total', 'quantity'],
  [`${STATION}.fields.docks.label`, 'Docks!', 'must be lower-case words'],
  [`${STATION}.features[0]`, 'blockchain', 'forecast'],
  [`${STATION}.operations[0]`, 'check-in', 'an entity of kind allocator'],
  [`${STATION}.notes.colour`, 'Red.', 'not a field or a transition. Valid: name, docks'],
  [`${STATION}.derived.rentPerDock`, 'groundRent / dock', '"dock" is not a required amount'],
  [`${STATION}.derived.rentPerDock`, 'docks; exit()', 'like "cost / litres"'],
  [`${STATION}.derived.power`, 'docks * 2', 'is already a field'],
  [`${STATION}.rules[0].kind`, 'weekdays', 'an entity of kind allocator'],
  [`${STATION}.rules[0].field`, 'power', 'not a number or money field. Valid: docks, groundRent.'],
  [`${STATION}.rules[0].field`, undefined, 'must be a number or money field'],
  [`${STATION}.rules[0].when`, 'solar', 'does not apply to a "max" rule'],
  [`${STATION}.rules[0].code`, 'too big', 'upper snake case'],
  [`${STATION}.rules[0].because`, 'See */docs.', 'inserted into code comments'],
  [`${STATION}.rules[1].when`, 'wind', 'Valid: mains, solar, battery.'],
  [`${RESERVATION}.rules[0].within`, 'frame', 'Valid: gears, range, hourlyRate.'],
  ['areas[0].backOffice', true, 'cannot be set on the first area'],
  ['sideAreas[0]', 'catering', 'not a common area. Valid: billing'],
  [`${VAN_DROP}.amount`, 'round', 'Valid: quantity, kerbTime.'],
])('%s = %j is rejected with its path', (path, value, cause) => {
  const lines = getValidationMessage(replaceValue(path, value)).split('\n');
  expect(lines.filter((line) => line.includes(`domain.${path}: `)).join()).toContain(cause);
});

test('lists the missing requirements when the first area has too few rich entities', () => {
  const message = getValidationMessage(
    replaceValue('areas[0].entities[1].fields.frame.optional', true),
  );
  expect(message).toContain('at least 3 rich entities; received 2');
  expect(message).toContain('"bicycle" requires a required choice field');
  expect(message).toContain('"repair" requires rich parents');
});

test('truncates a long list of errors', () => {
  expect(getValidationMessage(replaceValue('products', Array(25).fill(7)))).toMatch(
    /And 15 more\.$/,
  );
});

test.each([undefined, null, 'bike-share', []])('%j is not a domain', (input) => {
  expect(getValidationMessage(input)).toContain('domain: Invalid input: expected object');
});

test('accepts any value at any path, or throws an InputError that names a path', async () => {
  const edits = fc.tuple(fc.constantFrom(...listPaths(bikeShare)), fc.anything());
  await fc.assert(
    fc.property(edits, ([path, value]) => {
      expect(getValidationMessage(replaceValue(path, value))).toMatch(/^$|\n {2}domain\b/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
