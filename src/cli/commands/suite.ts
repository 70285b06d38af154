import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../util/errors.js';
import { formatCount } from '../../report/format.js';
import { registerAction } from '../action.js';
import { parseList } from '../flags.js';
import { resolveDomain, resolveTrapFlags, type TrapFlags } from '../choices.js';
import { CONFIG_FLAG, loadConfig } from '../config.js';

interface SuiteFlags extends TrapFlags, Record<string, unknown> {
  domains?: string[];
  config?: string;
  from?: string;
  only?: string[];
  out?: string;
  manifestOnly?: boolean;
}

const GENERATE_FLAGS = ['count', 'seeds', 'domains', 'scales', 'traps', 'probes', 'option'];

export default (program: Command): void =>
  registerAction<SuiteFlags>(
    program
      .command('suite')
      .description('write many testbeds and their manifest, or rebuild them from one')
      .option('--count <n>', 'this many testbeds, cycling through the domains and scales')
      .option('--seeds <list>', 'or: each of these seeds, in each domain, at each scale', parseList)
      .option('--domains <list>', 'such as clinic,logistics (default: all)', parseList)
      .option('--scales <list>', 'such as small,large,400 (default: small)', parseList)
      .option('--traps <ids>', 'ids such as S3,S7, or all, or none (default: all)', parseList)
      .option('--probes <ids>', 'the tasks to include (default: those of the traps)', parseList)
      .option('--option <trap.name=value>', "set a trap's option", parseList)
      .option('--from <manifest>', 'rebuild and check a suite; with no --out, only check it')
      .option('--only <names>', 'with --from: only these testbeds', parseList)
      .option('--out <dir>', 'a new or empty directory (default: generated/suite)')
      .option(...CONFIG_FLAG)
      .option('--manifest-only', 'write suite.jsonl and no testbed'),
    'trapbed suite --count 12 --scales small,large --out generated/suite',
    async (_, flags, progress) => {
      const { from, only, out: outFlag, manifestOnly, config: file, ...suiteFlags } = flags;
      const { traps, probes, domains, option, ...lists } = suiteFlags;
      const invalidFlag =
        from === undefined ? only && 'only' : GENERATE_FLAGS.find((name) => name in flags);
      if (invalidFlag)
        throw new InputError(`--${invalidFlag} ${from ? 'cannot be used with' : 'needs'} --from.`);

      const { generateSuite, loadSuite } = await import('../../generator/suite.js');
      const config = await loadConfig(file);
      const suite = await (from === undefined
        ? generateSuite({
            ...lists,
            ...resolveTrapFlags({ traps, probes, option }, config),
            domains: domains?.map((name) => resolveDomain(name, config)),
          })
        : loadSuite(from, { only, ...config }));
      const out = outFlag ?? (from === undefined ? 'generated/suite' : undefined);
      const testbeds = await (out === undefined
        ? suite.entries(progress)
        : suite.write(out, { manifestOnly, ...progress }));
      const count = formatCount(testbeds.length, 'testbed');
      const text =
        out === undefined
          ? `Checked ${count}. Every hash matches the manifest.`
          : `Wrote ${manifestOnly ? 'the manifest of' : 'suite.jsonl and'} ${count} to ${out}`;
      return { json: { dir: out === undefined ? null : resolve(out), testbeds }, text };
    },
  );
