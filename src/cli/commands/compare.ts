import type { Command } from 'commander';
import { registerAction } from '../action.js';

export default (program: Command): void =>
  registerAction<{ beforeVariant?: string; afterVariant?: string }>(
    program
      .command('compare')
      .description('exit 1 if later results are significantly worse than earlier ones')
      .argument('<before>', "a testbed's directory, or a saved report.json")
      .argument('<after>', 'the same, after the edit or with the new model')
      .option('--before-variant <name>', 'use only this variant of the earlier results')
      .option('--after-variant <name>', 'use only this variant of the later results'),
    'trapbed compare baseline/report.json generated/demo',
    async ([before = '', after = ''], flags) => {
      const { compareResults } = await import('../../report/compare-results.js');
      const { formatComparison } = await import('../../report/terminal.js');
      const result = await compareResults(before, after, flags);
      return { json: result, text: formatComparison(result), failed: result.worse };
    },
  );
