import {
  getModuleFields,
  getModuleNames,
  getQuantityFields,
  toKebabCase,
  toWords,
  type JsonObject,
  type Module,
  type Random,
} from 'trapbed/trap-kit';

/** A new screen that shows some of a module's records, in some order. */
export interface ScreenTask {
  kind: string;
  slug: string;
  heading: string;
  /** What it shows, for the prompt. */
  requirement: string;
  /** Values for `files/tasks/<kind>.tsx.hbs`. */
  view: object;
  /** The hidden test's records: the fields that override those of a valid request body. */
  records: JsonObject[];
  /** What the test types into the screen's input, if any, and the names it then expects. */
  steps: { typed?: string; shown: string[] }[];
  input?: string;
  /** The records that the first step leaves out are not listed even when there are no others. */
  filters?: boolean;
}

// No prompt or sample row contains these names. Neither their order here, nor the amounts compared as
// text, gives the order that any task asks for.
const RECORDS = [
  { name: 'Marlowe', amount: 12, day: 14 },
  { name: 'Ashgrove', amount: 240, day: 3 },
  { name: 'Tamarind', amount: 9, day: 25 },
  { name: 'Dunmore', amount: 100, day: 19 },
  { name: 'Wexcombe', amount: 35, day: 8 },
  { name: 'Juniper', amount: 81, day: 28 },
  { name: 'Pemberley', amount: 7, day: 11 },
  { name: 'Fenwick', amount: 58, day: 22 },
];

type SampleRecord = (typeof RECORDS)[number];

const sortNames = (samples: SampleRecord[], rank: (sample: SampleRecord) => number): string[] =>
  samples.toSorted((a, b) => rank(a) - rank(b)).map(({ name }) => name);

/** Every task that the module has the fields for. */
export function getTaskCandidates(module: Module, random: Random): ScreenTask[] {
  const { nouns, Nouns, title } = getModuleNames(module);
  const count = random.int(3, 6);
  const createRecords = (
    getFields: (sample: SampleRecord, index: number) => JsonObject,
  ): JsonObject[] =>
    RECORDS.map((sample, index) => ({
      [title]: sample.name,
      createdAt: `2026-08-${String(sample.day).padStart(2, '0')}T09:00:00.000Z`,
      ...getFields(sample, index),
    }));

  const newest: ScreenTask = {
    kind: 'newest',
    slug: random.pick(['newest', 'latest', 'just-added']),
    heading: random.pick([`Newest ${nouns}`, `Recently added ${nouns}`]),
    requirement: `the ${count} ${nouns} that were added most recently, newest first`,
    view: { count },
    records: createRecords(() => ({})),
    steps: [{ shown: sortNames(RECORDS, ({ day }) => -day).slice(0, count) }],
  };

  const createRanking = (field: string): ScreenTask => ({
    kind: 'ranking',
    slug: `top-${toKebabCase(field)}`,
    heading: `Top ${nouns} by ${toWords(field)}`,
    requirement: `the ${count} ${nouns} with the highest ${toWords(field)}, highest first`,
    view: { field, count },
    records: createRecords(({ amount }) => ({ [field]: amount })),
    steps: [{ shown: sortNames(RECORDS, ({ amount }) => -amount).slice(0, count) }],
  });

  const createFinder = (field: string): ScreenTask => {
    const input = `Minimum ${toWords(field)}`;
    const getNamesAtLeast = (minimum: number): string[] =>
      sortNames(
        RECORDS.filter(({ amount }) => amount >= minimum),
        ({ amount }) => amount,
      );
    return {
      kind: 'finder',
      slug: `minimum-${toKebabCase(field)}`,
      heading: `Find ${nouns} by ${toWords(field)}`,
      requirement:
        `the ${nouns} whose \`${field}\` is at least the number in an input labelled "${input}", ` +
        'lowest first, updating as you type (all of them while the input is empty)',
      view: { field, input },
      input,
      records: createRecords(({ amount }) => ({ [field]: amount })),
      steps: [
        { shown: getNamesAtLeast(0) },
        { typed: '58', shown: getNamesAtLeast(58) },
        { typed: '241', shown: [] },
      ],
    };
  };

  const createShortlist = (field: string, values: readonly string[]): ScreenTask => {
    const [value = '', other = ''] = random.for(field).shuffle(values);
    const isMatch = (index: number): boolean => index % 3 !== 1;
    const kept = RECORDS.filter((_, index) => isMatch(index));
    return {
      kind: 'shortlist',
      slug: `${toKebabCase(field)}-${toKebabCase(value)}`,
      heading: `${Nouns}: ${toWords(value)}`,
      requirement: `only the ${nouns} whose \`${field}\` is \`${value}\`, from A to Z by ${toWords(title)}`,
      view: { field, value },
      records: createRecords((_, index) => ({ [field]: isMatch(index) ? value : other })),
      filters: true,
      steps: [{ shown: kept.map(({ name }) => name).sort() }],
    };
  };

  return [
    newest,
    ...getModuleFields(module, 'choice')
      .filter(({ optional }) => !optional)
      .map(({ name, values }) => createShortlist(name, values)),
    ...getQuantityFields(module).flatMap(({ name, type }) =>
      type === 'money' ? createRanking(name) : [createRanking(name), createFinder(name)],
    ),
  ];
}
