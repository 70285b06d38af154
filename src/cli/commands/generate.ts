import { relative } from 'node:path';
import type { Command } from 'commander';
import type { GenerateOptions } from '../../generator/options.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import { quoteShellWord } from '../../grading/transcript/tools.js';
import { registerAction } from '../action.js';
import { parseList } from '../flags.js';
import { resolveDomain, resolveTrapFlags, type TrapFlags } from '../choices.js';
import { CONFIG_FLAG, loadConfig } from '../config.js';

type PassthroughFlags = Pick<GenerateOptions, 'scale' | 'seed' | 'git' | 'force' | 'bloatLines'>;

interface GenerateFlags extends PassthroughFlags, TrapFlags {
  domain?: string;
  config?: string;
  out?: string;
}

export default function registerGenerate(program: Command): void {
  const command = program
    .command('generate')
    .description('write a testbed and its answer key')
    .option(
      '--scale <scale>',
      'small, medium, large, or a file count from 50 to 5000 (default: small)',
    )
    .option('--traps <ids>', 'ids such as S3,S7, or all, or none (default: all)', parseList)
    .option('--probes <ids>', 'ids such as S3,STALE (default: those of the traps)', parseList)
    .option('--option <trap.name=value>', "set a trap's option, such as S3.hint=header", parseList)
    .option('--domain <domain>', 'meeting-rooms, logistics or clinic')
    .option('--seed <seed>', 'an integer or a string (default: 1)')
    .option('--bloat-lines <count>', 'the line count of the BLOAT variants')
    .option('--out <dir>', 'the output directory (default: generated/<product>-<scale>-<seed>)')
    .option(...CONFIG_FLAG)
    .option('--force', 'replace an unchanged testbed in that directory')
    .option('--no-git', 'write the files with no repository or history');

  const example = 'trapbed generate --scale large --traps S3,S7 --seed 7 --out generated/demo';
  registerAction<GenerateFlags>(command, example, async (_, flags, { signal }) => {
    const { generateTestbed } = await import('../../generator/generate.js');
    const testbed = await generateTestbed({ ...(await toGenerateOptions(flags)), signal });
    const { product, options, fileCount, treeHash } = testbed.answerKey;
    const name = `${product.slug}-${options.scale}-${options.seed}`.replace(/[^\p{L}\d-]+/gu, '-');
    const out = flags.out ?? `generated/${name}`;
    const stored = await testbed.write(out, { force: flags.force, signal });
    const json = { dir: stored.dir, product: product.name, fileCount, treeHash, ...options };
    return { json, text: formatSummary(stored) };
  });
}

async function toGenerateOptions(flags: GenerateFlags): Promise<GenerateOptions> {
  const { scale, seed, git, bloatLines, domain } = flags;
  const config = await loadConfig(flags.config);
  return {
    ...{ scale, seed, git, bloatLines },
    ...resolveTrapFlags(flags, config),
    domain: domain === undefined ? undefined : resolveDomain(domain, config),
  };
}

function formatSummary({ dir, answerKey }: StoredTestbed): string {
  const { product, fileCount, options, traps, probes } = answerKey;
  const path = relative('.', dir).startsWith('..') ? dir : relative('.', dir) || '.';
  const quoted = quoteShellWord(path);
  const firstProbe = probes[0]?.id;
  return [
    `Generated ${product.name} (${options.domain}, seed ${options.seed}): ${fileCount} files.`,
    ...(traps.length > 0
      ? traps.map(({ id, name }) => `  ${id}  ${name}`)
      : ['  No traps: this is the healthy repository.']),
    '',
    `Repository  ${path}/testbed`,
    `Answer key  ${path}/experiment/answer-key.md`,
    '',
    'Next:',
    `  npx trapbed verify ${quoted}`,
    ...(firstProbe
      ? [
          `  npx trapbed prepare ${quoted} --probe ${firstProbe}`,
          `  npx trapbed run ${quoted} --agent hasty`,
        ]
      : []),
  ].join('\n');
}
