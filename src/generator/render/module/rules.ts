import enforce from '../../../../scaffolds/modules/enforce.hbs';
import type { Json, JsonObject, Module, Rule } from '../../plan/blueprint.js';
import { getField, getStates } from '../../plan/fields.js';
import { getParent } from '../../plan/record.js';
import { getModuleStyle } from '../../plan/style.js';
import { sanitizeProse } from '../../plan/prose.js';
import { getRuleKind } from '../../plan/rules/index.js';
import { toLiteral } from '../../../util/text.js';
import { renderTemplate } from '../templates.js';
import { pickAlternatives } from './alternatives.js';
import { getModuleView } from './view.js';

function getFieldView(module: Module, { params, limit }: Rule): object {
  if (typeof params.field !== 'string') return {};
  const column = getField(module.entity, params.field);
  const ref = typeof params.ref === 'string' && getField(module.entity, params.ref);
  const value = `input.${column.name}`;
  const unit = column.type === 'number' ? ` ${sanitizeProse(column.unit)}` : '';
  return {
    label: column.label,
    value,
    ...(ref &&
      ref.type === 'ref' && {
        parentTable: `$${getParent(module, ref).table.symbol}`,
        parentLabel: ref.label,
      }),
    guard: column.optional ? `if (${value} === undefined) return;` : '',
    isLong: column.type === 'text' && column.long === true,
    isMoney: column.type === 'money',
    // The limit as formatted in an error message.
    formattedLimit:
      column.type === 'money'
        ? `\${(${limit?.constant} / 100).toFixed(2)}`
        : `\${${limit?.constant}}${column.label.includes(unit.trim().replace(/s$/, '')) ? '' : unit}`,
  };
}

function renderRule(module: Module, rule: Rule): string {
  const view = Object.assign({}, getModuleView(module), getFieldView(module, rule), {
    rule: rule.params,
    signature: `export function ${rule.check}(input: ${getModuleView(module).Input}): void`,
    code: toLiteral(rule.code),
    LIMIT: rule.limit?.constant,
    firstStatus: getStates(module.entity)[0],
  });
  return pickAlternatives(module, renderTemplate(`rules/${rule.kind}`, view));
}

const renderReason = ({ reason }: Rule): string => (reason ? `// ${sanitizeProse(reason)}\n` : '');

/** Replaces the template's generic comment and error message with the domain's own. */
function applyDomainWording(module: Module, rule: Rule, code: string): string {
  if (!rule.reason) return code;
  // If the rule has a limit, `renderRules` emits the reason above its constant.
  const explained = code.replace(/^(\/\*\*.*\n)?/, () => (rule.limit ? '' : renderReason(rule)));
  if (!rule.message) return explained;
  return explained.replace(/(?<=\$ruleViolation\('\w+', ).*(?=\);)/, () =>
    renderMessage(module, rule),
  );
}

function renderMessage({ entity }: Module, { message = '', params, limit }: Rule): string {
  if (!limit || !message.includes('{limit}')) return toLiteral(sanitizeProse(message));
  const isMoney = entity.fields[String(params.field)]?.type === 'money';
  const limitCode = isMoney ? `\${${limit.constant} / 100}` : `\${${limit.constant}}`;
  return `\`${sanitizeProse(message).replaceAll('{limit}', () => limitCode)}\``;
}

/** Renders the limit constants, a check function per rule, and the function that calls them. */
export function renderRules(module: Module): string {
  const { rules } = module;
  const { ruleInvocation } = getModuleStyle(module);
  if (rules.length === 0) return '';
  const constants = rules.flatMap((rule) =>
    rule.limit ? `${renderReason(rule)}const ${rule.limit.constant} = ${rule.limit.value};` : [],
  );
  const checks = rules.map(({ check }) => check);
  const isList = ruleInvocation === 'list';
  return [
    constants.join('\n'),
    ...rules.map((rule) => applyDomainWording(module, rule, renderRule(module, rule))),
    ruleInvocation === 'each' ? '' : enforce({ ...getModuleView(module), isList, checks }),
  ].join('\n\n');
}

/** Renders the statements that validate a new record, `input`, against every rule. */
export function renderRuleChecks(module: Module): string {
  if (module.rules.length === 0) return '';
  return getModuleStyle(module).ruleInvocation === 'each'
    ? module.rules.map(({ check }) => `$${check}(input);`).join('\n  ')
    : `$enforce${module.schema}Rules(input);`;
}

/**
 * Renders the statements that validate an updated record, `next`, against the affected rules.
 * `rechecks` lists the edited fields; `movesTo` is the date or parent field that is reassigned.
 */
export function renderRechecks(module: Module, { rechecks = [], movesTo }: JsonObject): string[] {
  const dependsOn = ({ constraintKeys, params }: Rule, field: Json | undefined): boolean =>
    field !== undefined &&
    (params.choice === field ||
      params.field === field ||
      constraintKeys.some((key) => key.startsWith(`${String(field)}:`)));
  return module.rules
    .filter(
      (rule) =>
        dependsOn(rule, movesTo) ||
        (getRuleKind(rule).appliesToUpdates &&
          (rechecks as string[]).some((field) => dependsOn(rule, field))),
    )
    .map(({ check }) => `$${check}(next);`);
}
