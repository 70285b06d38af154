import { deduplicate } from '../../util/collections.js';
import type { Module } from '../plan/blueprint.js';
import { getModuleStyle } from '../plan/style.js';
import type { Draft } from '../tree/draft.js';
import { applyAuthorStyle } from './module/author-style.js';
import { renderModel, renderPresenter } from './module/model.js';
import { renderOperation, type OperationCode } from './module/operation.js';
import { renderRouter } from './module/router.js';
import { renderRules } from './module/rules.js';
import { renderTests } from './module/tests.js';

interface ModuleSection {
  file: string;
  role: string;
  text: string;
}

/** List, get and create always stay in the service file. */
const BASIC_OPERATION_COUNT = 3;

function renderSections(module: Module): ModuleSection[] {
  const { files, split } = getModuleStyle(module);
  const code = module.operations.map((operation) => renderOperation(module, operation));
  // Several operations may emit the same table or helper.
  const joinUnique = (part: keyof Omit<OperationCode, 'operation'>): string =>
    deduplicate(code.map((parts) => parts[part])).join('\n\n');
  const services = code.map(({ operation, service }, index) => {
    const isExtraRead = index >= BASIC_OPERATION_COUNT && operation.endpoints[0]?.method === 'get';
    const file = split === 'reads' && isExtraRead ? 'queries' : files.service;
    return { file, role: file === files.service ? 'service' : 'actions', text: service };
  });
  return [
    { file: files.model, role: 'model', text: `${renderModel(module)}\n\n${joinUnique('model')}` },
    { file: files.inputs, role: 'inputs', text: joinUnique('inputs') },
    { file: files.presenter, role: 'presenter', text: renderPresenter(module) },
    { file: files.rules, role: 'rules', text: renderRules(module) },
    { file: files.service, role: 'service', text: joinUnique('helpers') },
    ...services,
    { file: files.routes, role: 'routes', text: renderRouter(module, code) },
    ...(module.tested ? renderTests(module, code) : []).map((test) => ({ ...test, role: 'test' })),
  ];
}

/** Renders a module's files. A prefix of its operations or rules renders an earlier version. */
export function renderModule(module: Module): Draft[] {
  const nonEmpty = renderSections(module).filter(({ text }) => text.trim());
  const byFile = Map.groupBy(nonEmpty, ({ file }) => file);
  return [...byFile].map(([file, sections]) => ({
    path: `${module.dir}/${file}.ts`,
    text: applyAuthorStyle(module.author.style, sections.map(({ text }) => text).join('\n\n')),
    unit: `module:${module.name}`,
    roles: deduplicate(sections.map(({ role }) => role)),
  }));
}
