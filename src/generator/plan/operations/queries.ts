import { toKebabCase, toPascalCase } from '../../../util/text.js';
import { getAmountFields, getDateFields, getFields, getRequiredFields } from '../fields.js';
import { findTitleField } from './inputs.js';
import { prop, type OperationKind } from './kind.js';

export const QUERY_KINDS: readonly OperationKind[] = [
  {
    kind: 'search',
    family: 'search',
    plan({ entity, Plural, plural }) {
      const title = findTitleField(entity);
      const fields = getFields(entity, 'text', 'person', 'code', 'email');
      return (
        title && {
          name: `search${Plural}`,
          route: 'get /search',
          summary: `Search ${plural}`,
          label: 'Search',
          change: `search ${plural}`,
          query: [prop.string('q', { check: '.min(1).max(200)' })],
          returns: 'records',
          params: {
            title: title.name,
            values: fields.map(({ name }) => `row.${name}`),
            hasGaps: fields.some((field) => field.optional),
            isSingle: fields.length === 1,
          },
        }
      );
    },
  },
  {
    kind: 'ranked-search',
    family: 'search',
    plan({ entity, Plural, plural }, random) {
      const title = findTitleField(entity);
      const other = getFields(entity, 'text', 'person', 'email').find((field) => field !== title);
      return (
        title &&
        other && {
          name: `search${Plural}`,
          route: 'get /search',
          summary: `Search ${plural}, best match first`,
          label: 'Search',
          change: `search ${plural}, best match first`,
          query: [prop.string('q'), prop.bounded('limit', 50, random.pick([10, 20]))],
          returns: 'records',
          params: { title: title.name, other: other.name, isOptional: other.optional ?? false },
        }
      );
    },
  },
  {
    kind: 'suggest',
    plan({ entity, Name, aName, plural }, random) {
      const field = getRequiredFields(entity, 'text').find(({ long }) => !long);
      return (
        field && {
          name: `suggest${Name}${toPascalCase(field.label)}`,
          route: `get /${toKebabCase(field.label)}-suggestions`,
          summary: `Autocomplete the ${field.label} from earlier ${plural}`,
          label: 'Suggestions',
          change: `autocomplete the ${field.label} of ${aName}`,
          query: [prop.string('prefix')],
          returns: {
            name: `${Name}Suggestion`,
            list: true,
            properties: [prop.string('value'), prop.integer('uses')],
          },
          params: { field: field.name, most: random.pick([5, 8, 10]) },
        }
      );
    },
  },
  {
    kind: 'page',
    usesPresenter: true,
    family: 'paging',
    plan: ({ entity, Name, Plural, plural }, random) =>
      entity.kind !== 'catalogue' && {
        name: `list${Plural}Paged`,
        route: 'get /page',
        summary: `List ${plural} a page at a time`,
        label: 'Pages',
        change: `page through ${plural}`,
        query: [
          prop.bounded('page', 10_000, 1),
          prop.bounded('size', 100, random.pick([20, 25, 50])),
        ],
        returns: {
          name: `Paged${Plural}`,
          properties: [prop.array('items', Name), prop.integer('total'), prop.integer('pageCount')],
        },
      },
  },
  {
    kind: 'cursor',
    usesPresenter: true,
    family: 'paging',
    plan: ({ entity, Name, Plural, plural }, random) =>
      entity.kind === 'ledger' && {
        name: `list${Plural}FromCursor`,
        route: 'get /scroll',
        summary: `List ${plural}, newest first, from a cursor`,
        label: 'Scroll',
        change: `load ${plural} from a cursor`,
        query: [
          prop.bounded('limit', 200, random.pick([30, 50])),
          prop.optional(prop.string('cursor')),
        ],
        returns: {
          name: `${Name}CursorPage`,
          properties: [prop.array('items', Name), prop.string('nextCursor', { nullable: true })],
        },
      },
  },
  {
    kind: 'sorted',
    family: 'order',
    plan({ entity, Plural, plural }) {
      const amounts = getAmountFields(entity, 'quantity', 'size');
      const columns = [...getRequiredFields(entity, 'code', 'person', 'date'), ...amounts];
      const [amount] = amounts;
      return (
        amount &&
        columns.length > 1 && {
          name: `list${Plural}Sorted`,
          route: 'get /sorted',
          summary: `List ${plural} in a chosen order`,
          label: 'Sort',
          change: `sort ${plural} by a column`,
          query: [
            prop.string('sort', { values: columns.map(({ name }) => name) }),
            prop.optional(prop.string('order', { values: ['asc', 'desc'] })),
          ],
          returns: 'records',
          params: {
            field: amount.name,
            columns: columns.map(({ name, type }) => ({
              name,
              isNumber: ['number', 'money'].includes(type),
            })),
          },
        }
      );
    },
  },
  {
    kind: 'top',
    family: 'order',
    plan({ entity, Plural, plural }, random) {
      const amounts = getAmountFields(entity, 'quantity', 'size');
      const amount = amounts.find(({ type }) => type === 'money') ?? amounts[0];
      return (
        amount && {
          name: `top${Plural}By${toPascalCase(amount.label)}`,
          route: 'get /top',
          summary: `The largest ${plural}, by ${amount.label}`,
          label: `Top by ${amount.label}`,
          change: `list the top ${plural} by ${amount.label}`,
          query: [prop.bounded('count', 25, random.pick([3, 5, 10]))],
          returns: 'records',
          params: { field: amount.name, label: amount.label },
        }
      );
    },
  },
  {
    kind: 'range',
    plan({ entity, Plural, plural }, random) {
      const [amount] = random.shuffle(getAmountFields(entity, 'size'));
      return (
        amount && {
          name: `list${Plural}By${toPascalCase(amount.label)}`,
          route: `get /by-${toKebabCase(amount.label)}`,
          summary: `Filter ${plural} by ${amount.label}`,
          label: `By ${amount.label}`,
          change: `filter ${plural} by ${amount.label}`,
          query: [prop.optional(prop.integer('from')), prop.optional(prop.integer('to'))],
          returns: 'records',
          errors: [422],
          params: { field: amount.name, label: amount.label },
        }
      );
    },
  },
  {
    kind: 'lookup',
    isCommon: true,
    plan({ entity, Name, aName }) {
      const [code] = getFields(entity);
      return (
        code?.type === 'code' && {
          name: `find${Name}By${toPascalCase(code.label)}`,
          route: 'get /lookup',
          summary: `Find ${aName} by its ${code.label}`,
          label: 'Look up',
          change: `look up ${aName} by ${code.label}`,
          query: [prop.string('value')],
          returns: 'record',
          errors: [404],
          params: { field: code.name, label: code.label, prefix: code.prefix },
        }
      );
    },
  },
  {
    kind: 'counts',
    plan({ entity, Name, Plural, plural }, random) {
      const [choice] = random.shuffle(getRequiredFields(entity, 'choice'));
      return (
        choice && {
          name: `count${Plural}By${toPascalCase(choice.label)}`,
          route: `get /${toKebabCase(choice.label)}-counts`,
          summary: `Count ${plural} by ${choice.label}`,
          label: `By ${choice.label}`,
          change: `count ${plural} by ${choice.label}`,
          returns: {
            name: `${Name}Facet`,
            list: true,
            properties: [prop.string('value'), prop.integer('count')],
          },
          params: { field: choice.name, values: choice.values },
        }
      );
    },
  },
  {
    kind: 'recent',
    plan: ({ entity, Plural, plural }, random) =>
      entity.kind !== 'catalogue' && {
        name: `listRecent${Plural}`,
        route: 'get /recent',
        summary: `List ${plural} added in the last few days`,
        label: 'Recently added',
        change: `list recently added ${plural}`,
        query: [prop.bounded('days', 90, random.pick([7, 14, 30]))],
        returns: 'records',
      },
  },
  {
    kind: 'batch',
    usesPresenter: true,
    plan: ({ entity, Name, Plural, plural }, random) =>
      entity.kind === 'catalogue' && {
        name: `get${Plural}ByIds`,
        route: 'get /batch',
        summary: `Get several ${plural} by id`,
        label: 'Batch',
        change: `fetch several ${plural} in one request`,
        query: [prop.string('ids', { description: 'Separated by commas.' })],
        returns: {
          name: `${Name}Batch`,
          properties: [prop.array('items', Name), prop.string('missing', { list: true })],
        },
        errors: [422],
        params: { most: random.pick([25, 50, 100]) },
      },
  },
  {
    kind: 'due',
    isCommon: true,
    plan({ entity, Plural, plural }, random) {
      const [date] = getDateFields(entity, 'deadline', 'expiry');
      const adjective = getDateFields(entity, 'expiry')[0] === date ? 'expiring' : 'upcoming';
      return (
        date && {
          name: `list${toPascalCase(adjective)}${Plural}`,
          route: `get /${adjective}`,
          summary: `List ${plural} whose ${date.label} is near`,
          label: toPascalCase(adjective),
          change: `list ${plural} whose ${date.label} is near`,
          query: [prop.bounded('days', 365, random.pick([14, 30]))],
          returns: 'records',
          params: { field: date.name },
        }
      );
    },
  },
  {
    kind: 'for-person',
    plan({ entity, Plural, plural }) {
      const people = getRequiredFields(entity, 'person');
      const [person] = people;
      return (
        person && {
          name: `list${Plural}By${toPascalCase(person.label)}`,
          route: `get /by-${toKebabCase(person.label)}`,
          summary: `List one person's ${plural}`,
          label: 'By person',
          change: `list one person's ${plural}`,
          query: [prop.string('fullName')],
          returns: 'records',
          params: { field: person.name, fields: people.map(({ name }) => name) },
        }
      );
    },
  },
  {
    kind: 'history',
    isRequired: true,
    plan: ({ style, Name, aName }) =>
      style.changeTracking === 'audit' && {
        name: `get${Name}History`,
        route: 'get /{id}/history',
        summary: `The change history of ${aName}`,
        label: 'History',
        change: `show the history of ${aName}`,
        returns: {
          name: `${Name}HistoryEntry`,
          list: true,
          properties: [prop.string('action'), prop.timestamp('at')],
        },
      },
  },
  {
    kind: 'feed',
    isCommon: true,
    plan: ({ style, Name, plural }) =>
      style.changeTracking === 'event' && {
        name: `poll${Name}Changes`,
        route: 'get /updates',
        summary: `Changes to ${plural} since a given one`,
        label: 'Updates',
        change: `let clients poll for changes to ${plural}`,
        query: [prop.optional(prop.string('after'))],
        returns: {
          name: `${Name}ChangeEvent`,
          list: true,
          properties: [
            prop.string('id'),
            prop.string('topic'),
            prop.string('recordId'),
            prop.timestamp('createdAt'),
          ],
        },
      },
  },
];
