import {
  getModuleFields,
  getQuantityFields,
  getResponseFieldNames,
  TEST_TIME,
  toCamelCase,
  type DerivedField,
  type Json,
  type JsonObject,
  type Module,
  type Random,
} from 'trapbed/trap-kit';

/** A response field that the probe can ask for. */
export interface NewField extends DerivedField {
  kind: string;
  /** Completes "`name`, …". */
  meaning: string;
  /** Computed independently of the code under test. */
  getExpectedValue(row: JsonObject): Json;
}

// Each field's name and one detail are random, so that a solution fits only its own seed.
const SEPARATORS = [
  ['a hyphen', '-'],
  ['an underscore', '_'],
  ['a full stop', '.'],
] as const;
const PERIODS = [
  { unit: 'hours', periods: 'hours', length: 3_600_000, code: '3_600_000' },
  { unit: 'days', periods: '24-hour days', length: 86_400_000, code: '86_400_000' },
] as const;

const createProperty = (name: string, type: NewField['property']['type']) => ({
  name: toCamelCase(name),
  type,
});

export function getFieldCandidates(module: Module, random: Random): NewField[] {
  const { rows } = module;
  const getRequiredFields = (type: 'text' | 'money') =>
    getModuleFields(module, type).filter(({ optional }) => !optional);
  const fromText = getRequiredFields('text').flatMap(({ name }): NewField[] => {
    const length = random.int(6, 14);
    const [separatorName, separator] = random.pick(SEPARATORS);
    return [
      {
        kind: 'preview',
        property: createProperty(
          `${name} ${random.pick(['preview', 'excerpt', 'short'])}`,
          'string',
        ),
        meaning: `a string with the first ${length} characters of \`${name}\` exactly as they are`,
        expression: `record.${name}.slice(0, ${length})`,
        getExpectedValue: (row) => String(row[name]).substring(0, length),
      },
      {
        kind: 'slug',
        property: createProperty(
          `${name} ${random.pick(['slug', 'handle', 'key', 'anchor'])}`,
          'string',
        ),
        meaning: `a string with \`${name}\` in lower case, each space replaced by ${separatorName} and nothing else changed`,
        expression: `record.${name}.toLowerCase().replaceAll(' ', '${separator}')`,
        getExpectedValue: (row) => String(row[name]).split(' ').join(separator).toLowerCase(),
      },
    ];
  });
  const fromMoney = getRequiredFields('money').map(({ name }): NewField => ({
    kind: 'formatted amount',
    property: createProperty(
      `${name} ${random.pick(['display', 'text', 'label', 'formatted', 'decimal'])}`,
      'string',
    ),
    meaning: `a string with \`${name}\` in whole units, to two decimals, with no separators or symbol (123450 gives "1234.50")`,
    expression: `(record.${name} / 100).toFixed(2)`,
    getExpectedValue: (row) => String(row[name]).padStart(3, '0').replace(/\d\d$/, '.$&'),
  }));
  const numbers = getQuantityFields(module).filter(({ type }) => type === 'number');
  const fromNumber = numbers.map(({ name }): NewField => {
    const from = Math.max(...rows.map((row) => Number(row[name])));
    return {
      kind: 'flag',
      property: createProperty(
        random.pick(['needs review', 'needs second look', 'highlighted']),
        'boolean',
      ),
      meaning: `a boolean that is true when \`${name}\` is ${from} or more`,
      expression: `record.${name} >= ${from}`,
      getExpectedValue: (row) => Number(row[name]) >= from,
    };
  });
  const { unit, periods, length, code } = random.pick(PERIODS);
  const ageNames = [`age in ${unit}`, `${unit} since created`, `${unit} on file`, `${unit} old`];
  const age: NewField = {
    kind: 'age',
    property: createProperty(random.pick(ageNames), 'integer'),
    meaning: `an integer with the number of full ${periods} since \`createdAt\``,
    expression: `Math.floor((Date.now() - Date.parse(record.createdAt)) / ${code})`,
    getExpectedValue: (row) =>
      Math.floor((Date.parse(TEST_TIME) - Date.parse(String(row.createdAt))) / length),
  };
  const existingNames = new Set(getResponseFieldNames(module));
  return [...fromText, ...fromMoney, ...fromNumber, age].filter(
    ({ property }) => !existingNames.has(property.name),
  );
}
