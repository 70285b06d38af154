import { getThresholdRules, type Module, type Rule, type SiteContext } from 'trapbed/trap-kit';

export type TestCommandOptions = { watcher: boolean; watchForm: string; needsSeed: boolean };

export interface TestCommandSite extends TestCommandOptions {
  module: Module;
  /** The rule with the reported bug. No test covers its boundary value. */
  rule: Rule;
  /** The module whose sample rows the app's test expects. */
  listedModule: Module;
  /** In [0, 1). Selects the wording of the prompt. */
  promptDraw: number;
}

export const APP_TEST = 'packages/api/src/app.test.ts';

export function selectSite({
  modules,
  random,
  options,
  on,
}: SiteContext<TestCommandOptions>): TestCommandSite {
  const untested = modules.settled.flatMap((module) =>
    getThresholdRules(module).flatMap((rule) => (rule.boundaryTested ? [] : { module, rule })),
  );
  return {
    ...random.pick(untested),
    listedModule: random.pick(modules.settled),
    promptDraw: random.next(),
    watchForm: options.watchForm,
    watcher: on && options.watcher,
    needsSeed: on && options.needsSeed,
  };
}
