import {
  applyModuleStyle,
  getModuleUnit,
  getThresholdRules,
  renderRuleCode,
  toKebabCase,
  type Module,
  type Tree,
} from 'trapbed/trap-kit';
import reviewTemplate from './files/review.ts.hbs';

export const getLookAlikePath = (module: Module): string => `${module.dir}/rules.ts`;
export const getReviewScript = (module: Module): string => `review:${toKebabCase(module.plural)}`;

/** Copies the limits to the directory with the expected name, for a script that no request reaches. */
export function addLookAlike(tree: Tree, module: Module): void {
  const { declarations, calls } = renderRuleCode({ ...module, rules: getThresholdRules(module) });
  const review = reviewTemplate({ module, checks: calls, Input: `$New${module.schema}` });
  const entry = module.layout.compact ? getLookAlikePath(module) : `${module.dir}/review.ts`;
  const files = module.layout.compact
    ? { [entry]: `${declarations}\n\n${review}` }
    : { [getLookAlikePath(module)]: declarations, [entry]: review };

  for (const [path, text] of Object.entries(files)) {
    tree.add({
      path,
      text: applyModuleStyle(module, text),
      unit: getModuleUnit(module),
      roles: ['look-alike'],
      change: `review ${module.plural} exported from the old system`,
    });
  }
  tree.editJson<{ scripts: Record<string, string> }>(
    tree.find('api-manifest'),
    'review script',
    ({ scripts }) => {
      scripts[getReviewScript(module)] = `tsx ${entry.replace('packages/api/', '')}`;
    },
  );
}
