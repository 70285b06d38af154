import { toCamelCase, capitalize, toKebabCase, toPascalCase } from '../../../util/text.js';
import { getDateFields, getFields, isNameField, getRequiredFields } from '../fields.js';
import { getParent } from '../record.js';
import { toInput, findTitleField } from './inputs.js';
import { prop, type InputProperty, type OperationKind } from './kind.js';

const EDITABLE_TYPES = ['text', 'person', 'number', 'money', 'choice', 'flag', 'date'] as const;

export const MUTATION_KINDS: readonly OperationKind[] = [
  {
    kind: 'update',
    isCommon: true,
    plan({ entity, Name, aName, plural }) {
      // Excludes a catalogue's name, because only `rename` checks its uniqueness.
      const editable = getRequiredFields(entity, ...EDITABLE_TYPES).filter(
        (column) => entity.kind !== 'catalogue' || column !== getFields(entity)[0],
      );
      const [sample] = editable;
      const body = editable.map((column) => {
        const isText = column.type === 'text' || column.type === 'person';
        return prop.optional({ ...toInput(entity, column), ...(isText && { check: '.min(1)' }) });
      });
      return (
        entity.kind !== 'ledger' &&
        sample && {
          name: `update${Name}`,
          route: 'patch /{id}',
          summary: `Update ${aName}`,
          label: 'Edit',
          change: `let ${plural} be edited`,
          body,
          objectParameter: 'changes',
          returns: 'record',
          errors: [422],
          action: 'updated',
          params: { field: sample.name, rechecks: editable.map(({ name }) => name) },
        }
      );
    },
  },
  {
    kind: 'rename',
    plan({ entity, Name, aName }) {
      const title = findTitleField(entity);
      return (
        entity.kind === 'catalogue' &&
        title?.type === 'text' &&
        isNameField(title) && {
          name: `rename${Name}`,
          route: 'post /{id}/rename',
          summary: `Rename ${aName}`,
          label: 'Rename',
          change: `let ${aName} be renamed`,
          body: [prop.string('newName')],
          returns: 'record',
          errors: [409, 422],
          columns: [prop.string('previousName')],
          action: 'renamed',
          params: { field: title.name, rechecks: [title.name] },
        }
      );
    },
  },
  {
    kind: 'archive',
    isCommon: true,
    plan({ entity, Name, aName, plural }) {
      const common = {
        returns: 'record',
        errors: [409],
        columns: [prop.timestamp('archivedAt')],
      } as const;
      return (
        entity.kind === 'catalogue' &&
        // The reminders job does not skip archived records.
        !entity.features?.includes('reminders') && [
          {
            ...common,
            name: `archive${Name}`,
            route: 'post /{id}/archive',
            summary: `Archive ${aName}`,
            label: 'Archive',
            change: `let ${plural} be archived`,
            action: 'archived',
          },
          {
            ...common,
            kind: 'restore',
            name: `restore${Name}`,
            route: 'post /{id}/restore',
            summary: `Bring back an archived ${entity.name}`,
            label: 'Restore',
            change: `let archived ${plural} be restored`,
            action: 'restored',
          },
        ]
      );
    },
  },
  {
    kind: 'merge',
    plan: ({ entity, Name, aName, plural }) =>
      entity.kind === 'catalogue' && {
        name: `merge${Name}`,
        route: 'post /{id}/merge',
        summary: `Mark ${aName} as a duplicate of another`,
        label: 'Merge',
        change: `merge ${plural} that were entered twice`,
        body: [prop.string('intoId', { refersTo: entity.name })],
        returns: 'record',
        errors: [409, 422],
        columns: [prop.string('mergedIntoId')],
        action: 'merged',
        params: {
          gaps: getFields(entity)
            .filter((field) => field.optional)
            .map(({ name }) => name),
        },
      },
  },
  {
    kind: 'duplicate',
    plan({ entity, Name, aName }) {
      const replaced = getRequiredFields(entity).filter(
        (field) => field === getFields(entity)[0] || ['code', 'email', 'date'].includes(field.type),
      );
      const copied = getFields(entity).filter((field) => !replaced.includes(field));
      const kept = copied.find((field) => !field.optional);
      return (
        ['catalogue', 'workflow'].includes(entity.kind) &&
        replaced.length > 0 &&
        kept && {
          name: `duplicate${Name}`,
          route: 'post /{id}/duplicate',
          summary: `Start a new ${entity.name} from an existing one`,
          label: 'Duplicate',
          change: `let ${aName} be duplicated`,
          body: replaced.map((field) => toInput(entity, field)),
          objectParameter: 'changes',
          returns: 'record',
          status: 201,
          errors: [409, 422],
          params: { copied: copied.map(({ name }) => name), kept: kept.name },
        }
      );
    },
  },
  {
    kind: 'reassign',
    plan(subject) {
      const { entity, Name, aName } = subject;
      const [ref] = getRequiredFields(entity, 'ref');
      if (!ref || !['catalogue', 'workflow'].includes(entity.kind)) return undefined;
      const target = toCamelCase(`${ref.label} id`);
      return {
        name: `move${Name}To${toPascalCase(ref.label)}`,
        route: `put /{id}/${toKebabCase(ref.label)}`,
        summary: `Move ${aName} to another ${ref.label}`,
        label: `Change ${ref.label}`,
        change: `let ${aName} move to another ${ref.label}`,
        body: [prop.string(target, { refersTo: ref.to })],
        returns: 'record',
        errors: [422],
        action: 'moved',
        params: {
          field: ref.name,
          label: ref.label,
          target,
          getParent: `$get${getParent(subject, ref).schema}`,
          movesTo: ref.name,
        },
      };
    },
  },
  {
    kind: 'hand-over',
    plan({ entity, Plural, plural }) {
      const person = getRequiredFields(entity, 'person').find(
        (field) =>
          field !== getFields(entity)[0] &&
          /owner|lead|manager|organiser|host|handler|contact|ordinator|keeper|planner|assignee/i.test(
            field.name,
          ),
      );
      return (
        entity.kind !== 'ledger' &&
        person && {
          name: `handOver${Plural}`,
          route: 'post /hand-over',
          summary: `Pass one ${person.label}'s ${plural} to someone else`,
          label: 'Hand over',
          change: `hand over ${plural} when someone leaves`,
          body: [prop.string('from'), prop.string('to')],
          returns: 'records',
          errors: [422],
          params: { field: person.name },
        }
      );
    },
  },
  {
    kind: 'toggle',
    plan({ entity, Name, aName, plural }, random) {
      const [field] = random.shuffle(getRequiredFields(entity, 'flag'));
      return (
        entity.kind !== 'ledger' &&
        field && {
          name: `set${Name}${toPascalCase(field.name)}`,
          route: `put /{id}/${toKebabCase(field.name)}`,
          summary: `Set \`${field.name}\` on ${aName}`,
          label: capitalize(field.label),
          change: `let ${field.name} be switched on ${plural}`,
          body: [prop.boolean('enabled')],
          returns: 'record',
          action: 'updated',
          params: { field: field.name },
        }
      );
    },
  },
  {
    kind: 'reprice',
    plan({ entity, Plural, plural }) {
      const [price] = getRequiredFields(entity, 'money');
      return (
        entity.kind === 'catalogue' &&
        price && {
          name: `reprice${Plural}`,
          route: 'post /reprice',
          summary: `Change the ${price.label} of all ${plural} by a percentage`,
          label: 'Reprice',
          change: `reprice all ${plural} at once`,
          body: [prop.integer('percent', { check: '.min(-50).max(50)' })],
          returns: 'records',
          errors: [422],
          params: { field: price.name, rechecks: [price.name] },
        }
      );
    },
  },
  {
    kind: 'postpone',
    plan({ entity, Name, aName }, random) {
      const date = getDateFields(entity, 'deadline')[0];
      return (
        entity.kind !== 'ledger' &&
        date && {
          name: `postpone${Name}`,
          route: 'post /{id}/postpone',
          summary: `Move the ${date.label} of ${aName} later`,
          label: 'Postpone',
          change: `let the ${date.label} of ${aName} be put back`,
          body: [prop.integer('days', { check: `.min(1).max(${random.pick([14, 30, 60])})` })],
          returns: 'record',
          errors: [409, 422],
          columns: [prop.integer('timesPostponed')],
          action: 'postponed',
          params: { field: date.name, most: random.int(2, 3), movesTo: date.name },
        }
      );
    },
  },
  {
    kind: 'notes',
    plan({ entity, Name, aName, plural }, random) {
      if (entity.kind !== 'workflow') return undefined;
      const name = `${Name}Comment`;
      const body: InputProperty[] = [
        prop.string('author'),
        prop.string('text', { format: 'long-text', check: '.max(2000)' }),
      ];
      const properties = [
        prop.string('id'),
        prop.string('author'),
        prop.string('text'),
        prop.timestamp('createdAt'),
      ];
      const params = { isNewestFirst: random.chance(0.5) };
      return [
        {
          name: `add${Name}Comment`,
          route: 'post /{id}/comments',
          summary: `Comment on ${aName}`,
          label: 'Add comment',
          change: `let staff leave comments on ${plural}`,
          body,
          returns: { name, properties },
          status: 201,
        },
        {
          kind: 'read-notes',
          name: `list${Name}Comments`,
          route: 'get /{id}/comments',
          summary: `List the comments on ${aName}`,
          label: 'Comments',
          change: `list the comments on ${aName}`,
          returns: { name, list: true },
          params,
        },
      ];
    },
  },
  {
    kind: 'tags',
    plan: ({ entity, Name, aName, plural }, random) =>
      entity.kind !== 'ledger' && {
        name: `set${Name}Tags`,
        route: 'put /{id}/tags',
        summary: `Replace the tags of ${aName}`,
        label: 'Set tags',
        change: `let ${plural} be tagged`,
        body: [prop.string('tags', { description: 'Separated by commas.' })],
        returns: 'record',
        errors: [422],
        columns: [prop.string('tags', { list: true })],
        action: 'tagged',
        params: { most: random.pick([5, 8, 10]) },
      },
  },
  {
    kind: 'watch',
    plan: ({ entity, Name, aName }) =>
      entity.kind === 'workflow' && {
        name: `follow${Name}`,
        route: 'put /{id}/followers',
        summary: `Follow ${aName}, or stop following it`,
        label: 'Follow',
        change: `let people follow ${aName}`,
        body: [prop.string('address', { format: 'email' }), prop.boolean('isFollowing')],
        returns: 'record',
        columns: [prop.string('followers', { list: true })],
      },
  },
  {
    kind: 'review',
    plan: ({ entity, Name, aName, plural }, random) =>
      entity.kind === 'catalogue' && {
        name: `confirm${Name}Details`,
        route: 'post /{id}/confirm-details',
        summary: `Confirm that the details of ${aName} are still right`,
        label: 'Confirm details',
        change: `record when ${plural} were last checked`,
        body: [prop.string('checkedBy')],
        returns: 'record',
        columns: [prop.string('detailsCheckedBy'), prop.string('nextCheckOn', { format: 'date' })],
        action: 'checked',
        params: { months: random.pick([3, 6, 12]) },
      },
  },
];
