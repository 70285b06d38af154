import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { IS_SWEEP, selectCases } from './testbeds.js';
import { createConsumerProject, ROOT } from './consumer.js';
import { readCodeBlocks, readCommands, isTrapbed, PAGES } from './manual.js';

const { dir, tarball, sh, typecheck, remove } = await createConsumerProject();
afterAll(remove);

describe('the packed package', () => {
  test('is clean by publint and attw', async () => {
    await execa('npx', ['publint', 'run', tarball, '--strict'], { cwd: ROOT });
    await execa('npx', ['attw', tarball, '--profile', 'esm-only'], { cwd: ROOT });
  });

  test("a consumer's tsc accepts the examples and the manual's code, and rejects an unknown trap", async () => {
    const blocks = PAGES.flatMap((page) => readCodeBlocks(page, 'ts'));
    blocks.forEach((code, index) => writeFileSync(join(dir, `block-${index}.ts`), code));
    writeFileSync(
      join(dir, 'wrong.ts'),
      "import { generateTestbed } from 'trapbed';\ngenerateTestbed({ traps: ['S9'] });",
    );
    const { stdout } = await typecheck('examples/*.ts block-*.ts wrong.ts');

    expect(blocks.length).toBeGreaterThan(8);
    expect(stdout.match(/^\S.*/gm)).toEqual([expect.stringMatching(/^wrong\.ts.*"S9"/)]);
  });

  test.each(
    selectCases([
      ['grade-my-harness', /solved true[^]*solved true/],
      ['trim-agents-md', /report\.html/],
      ['teach-one-trap', /tour\.html[^]*report\.html/],
    ]),
  )('runs the example %s', async (name, prints) => {
    expect((await sh(`jiti examples/${name}.ts`)).stdout).toMatch(prints);
  });

  test("a user's traps, in a user's domain, are proved, run and reported", async () => {
    const traps = selectCases(['deprecated', 'migration']);
    await sh(
      `trapbed generate --config examples/trapbed.config.ts --traps ${traps} --domain bike-share --out own`,
    );
    await sh('trapbed verify own');
    await sh('trapbed run own --agent hasty --repetitions 1');
    await sh('trapbed report own');
    const { trials: records } = JSON.parse(readFileSync(join(dir, 'own/report.json'), 'utf8'));

    expect(
      records.map(({ probe, variant, grade }) => `${probe} ${variant} ${grade.trap_hit}`).sort(),
    ).toEqual(traps.flatMap((id) => [`${id} S0-blank true`, `${id} ${id} false`]).sort());
    expect(readFileSync(join(dir, 'own/report.html'), 'utf8')).toContain(
      'A deprecated helper that looks current',
    );
  });

  test('trapbed/testing previews a trap, and throws for a proof that does not hold', async () => {
    writeFileSync(
      join(dir, 'prove.ts'),
      `import { previewTrap, proveTrap } from 'trapbed/testing';
      import trap from './examples/traps/deprecated-helper.js';
      console.log(Object.keys(await previewTrap(trap)));
      await proveTrap({ ...trap, apply: (tree, site) => trap.apply(tree, { ...site, on: false }) });`,
    );
    const { stdout, stderr } = await sh('jiti prove.ts', { reject: false });

    expect(stdout).toContain("[ 'packages/shared/src/slugs.ts' ]");
    expect(stderr).toContain('- the old helper is not marked');
  });
});

describe('the manual', () => {
  // The testbed of the pages that do not generate one. The page that verifies it gets all seven traps.
  const getGenerateCommand = (commands: string[]) => {
    const traps = commands.join().includes('verify') ? 'S1,S2,S3,S4,S5,S6,S7' : 'S3,S6';
    return `trapbed generate --config examples/trapbed.config.ts --traps ${traps} --domain bike-share --out generated/demo`;
  };
  const isIndependent = (command) => !command.includes('generated/');
  // A command that needs no earlier one gives the same result on every page.
  const exitCodes = new Map<string, number>();

  test('verifies the testbed that it is given', () => {
    expect(readCommands('docs/grading.md')).toContain('trapbed verify generated/demo');
    expect(readCommands('docs/grading.md').join()).not.toContain('trapbed generate');
  });

  const runnablePages = PAGES.map((page) => ({
    page,
    commands: readCommands(page).filter(isTrapbed),
    experiments: readCodeBlocks(page, 'yaml').filter((text) => parse(text).testbeds),
  }))
    .filter(({ commands, experiments }) => commands.length + experiments.length > 0)
    // Other tests run the demo and the default matrix on each commit.
    .filter(
      ({ commands }) =>
        IS_SWEEP || !commands.some((command) => /trapbed demo|--agent hasty$/.test(command)),
    );

  test.each(runnablePages)(
    'every trapbed command and experiment file in $page runs',
    async ({ commands, experiments }) => {
      rmSync(join(dir, 'generated'), { recursive: true, force: true });
      mkdirSync(join(dir, 'generated'));
      const usesDemo = [...commands, ...experiments].find((text) =>
        text.includes('generated/demo'),
      );
      if (usesDemo && !usesDemo.includes('trapbed generate'))
        await sh(getGenerateCommand(commands));

      for (const command of commands) {
        const plain = command.replace(/^npx /, '');
        if (!(isIndependent(plain) && exitCodes.has(plain)))
          exitCodes.set(plain, (await sh(command)).exitCode);
        expect(exitCodes.get(plain)).toBe(0);
      }
      for (const text of experiments) {
        writeFileSync(join(dir, 'experiment.yaml'), text);
        expect(
          (await sh('trapbed run --config experiment.yaml --agent hasty --dry-run')).stdout,
        ).toContain('trials');
      }
    },
  );
});
