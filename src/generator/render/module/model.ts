import model from '../../../../scaffolds/modules/model.hbs';
import presenter from '../../../../scaffolds/modules/presenter.hbs';
import type { Module } from '../../plan/blueprint.js';
import type { Property } from '../../plan/contract.js';
import { getNote, getStoredProperties } from '../../plan/record.js';
import { getIdPrefix } from '../../plan/rows.js';
import { getModuleStyle } from '../../plan/style.js';
import { sanitizeProse } from '../../plan/prose.js';
import { toWords } from '../../../util/text.js';
import { renderMember } from './types.js';
import { getModuleView } from './view.js';

/** Returns the field's description, with its unit unless the field's name includes it. */
function describeProperty({ name, format, unit, description = '' }: Property): string {
  if (format === 'cents' && !/cents/i.test(name)) return `In cents. ${description}`.trim();
  const isInName = unit && toWords(name).includes(unit.toLowerCase().replace(/s$/, ''));
  return isInName ? description.replace(`In ${unit}.`, '').trim() : description;
}

export function renderModel(module: Module): string {
  return model({
    ...getModuleView(module),
    about: sanitizeProse(module.entity.about),
    symbol: module.table.symbol,
    idPrefix: getIdPrefix(module.name),
    members: getStoredProperties(module).map((property) => ({
      code: renderMember(property),
      description: describeProperty(property),
      // Authors who omit doc comments still keep the domain's notes, as line comments.
      note: module.author.style.comments === 'rare' && getNote(module.entity, property.name),
    })),
  });
}

export function renderPresenter(module: Module): string {
  const stored = ['id', ...getStoredProperties(module).map(({ name }) => name), 'createdAt'];
  return presenter({
    ...getModuleView(module),
    members: [
      ...(getModuleStyle(module).presenter === 'spread' && module.derived.length > 0
        ? ['...record']
        : stored.map((name) => `${name}: record.${name}`)),
      ...module.derived.map(({ property, expression }) => `${property.name}: ${expression}`),
    ],
  });
}
