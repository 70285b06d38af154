import ruleCase from '../../../../scaffolds/modules/rule-case.hbs';
import ruleTable from '../../../../scaffolds/modules/rule-table.hbs';
import testFile from '../../../../scaffolds/modules/test-file.hbs';
import { memoizeByIdentity } from '../../../util/memo.js';
import type { Json, JsonObject, Module, Rule } from '../../plan/blueprint.js';
import { getFields } from '../../plan/fields.js';
import { getFixtures, createValidBody } from '../../plan/samples.js';
import { getModuleStyle } from '../../plan/style.js';
import { getRuleKind } from '../../plan/rules/index.js';
import type { RuleExample } from '../../plan/rules/kind.js';
import { toLiteral, toWords } from '../../../util/text.js';
import { getEndpoint, type OperationCode } from './operation.js';
import { trimAndIndent, getModuleView } from './view.js';

/** The variables holding valid request bodies that a template's tests may reference. */
const BODY_NAMES = ['first', 'second', 'third'];

const getFirstBody = memoizeByIdentity((module: Module) => createValidBody(module, 0));

/** Renders long repetitive strings as `repeat` calls. */
function renderValue(value: Json): string {
  if (typeof value !== 'string' || value.length < 9) return toLiteral(value);
  if (/^x+$/.test(value)) return `'x'.repeat(${value.length})`;
  if (/^(go )+go$/.test(value)) return `'go '.repeat(${(value.length + 1) / 3}).trim()`;
  return toLiteral(value);
}

const renderMember = ([name, value]: [string, Json]): string => `${name}: ${renderValue(value)}`;

/** Renders how body `index` differs from `first`: `override` plus the identifying fields. */
function renderOverrides(module: Module, index: number, override: JsonObject): string[] {
  const { entity } = module;
  const first = getFirstBody(module);
  const body = index === 0 ? first : createValidBody(module, index);
  const identifying = getFields(entity, 'text', 'code', 'email')
    .filter((column) => column === getFields(entity)[0] || column.type === 'email')
    .map(({ name }) => name);
  const differing = [...identifying, 'startsAt', 'endsAt'].filter(
    (name) => body[name] !== first[name],
  );
  const defaults = Object.fromEntries(differing.map((name) => [name, body[name] ?? null]));
  const entries = Object.entries({ ...defaults, ...override });
  return entries.filter(([name, value]) => value !== first[name]).map(renderMember);
}

function getCaseView(module: Module, rule: Rule, example: RuleExample): object {
  const renderBody = (changes: string[]): string =>
    changes.length === 0 ? 'first' : `{ ...first, ${changes.join(', ')} }`;
  const changes = renderOverrides(module, example.earlier.length, example.input);
  return {
    title: example.title,
    accepted: example.accepted,
    code: rule.code,
    earlier: example.earlier.map((override, index) =>
      renderBody(renderOverrides(module, index, override)),
    ),
    changes: changes.length === 0 ? '{}' : `{ ${changes.join(', ')} }`,
    body: renderBody(changes),
  };
}

const renderDescribe = (title: string, tests: string): string =>
  `$describe(${toLiteral(title)}, () => {\n${trimAndIndent(tests)}\n});`;

/** Whether the create operation's own test already posts this example. */
const isPlainCreate = (module: Module, { earlier, input }: RuleExample): boolean =>
  earlier.length === 0 && renderOverrides(module, 0, input).length === 0;

function renderRuleTests(module: Module, rule: Rule): string {
  const examples = getRuleKind(rule)
    .createExamples(rule, module)
    .filter((example) =>
      example.isBoundary ? rule.boundaryTested : !isPlainCreate(module, example),
    )
    .filter(
      (example, index, all) => all.findIndex(({ title }) => title === example.title) === index,
    );
  const cases = examples.map((example) => getCaseView(module, rule, example));
  const fitsTable = examples.length > 1 && examples.every(({ earlier }) => earlier.length === 0);
  const tests =
    fitsTable && getModuleStyle(module).ruleTests === 'table'
      ? ruleTable({ cases })
      : cases.map((view) => ruleCase(view)).join('\n');
  return renderDescribe(toWords(rule.check).replace(/^check /, ''), tests);
}

function renderTestFile(module: Module, suites: readonly string[]): string {
  const tests = suites.join('\n\n').trim();
  if (!tests) return '';
  const unquoted = tests.replace(/'[^'\n]*'/g, '');
  const bodies = BODY_NAMES.flatMap((name, index) =>
    new RegExp(`[({. ]${name}(?:[,.)]| })`).test(unquoted)
      ? { name, members: Object.entries(createValidBody(module, index)).map(renderMember) }
      : [],
  );
  const code = tests + bodies.flatMap(({ members }) => members).join();
  const tables = Object.entries(getFixtures(module))
    .map(([name, rows]) => ({
      name,
      rows: rows.filter(({ id }) => code.includes(toLiteral(id))).map(toLiteral),
    }))
    .filter(({ rows }) => rows.length > 0);
  const usesAdd = tests.includes('await createRecord(');
  return testFile({ ...getModuleView(module), bodies, tables, tests, usesAdd });
}

export function renderTests(
  module: Module,
  code: readonly OperationCode[],
): { file: string; text: string }[] {
  const { files, separateRuleTests } = getModuleStyle(module);
  const routeTests = code
    .filter(({ test }) => test)
    .map(({ operation, test }) => {
      const { method, path } = getEndpoint(operation);
      const title = `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`;
      return module.author.style.tests === 'it' ? renderDescribe(title, test) : test;
    });
  const ruleTests = module.rules.map((rule) => renderRuleTests(module, rule));
  const file = `${files.routes}.test`;
  if (!separateRuleTests)
    return [{ file, text: renderTestFile(module, [...routeTests, ...ruleTests]) }];
  return [
    { file, text: renderTestFile(module, routeTests) },
    { file: `${files.rules}.test`, text: renderTestFile(module, ruleTests) },
  ];
}
