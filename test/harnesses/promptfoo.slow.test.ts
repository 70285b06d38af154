import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { loadTestbed } from '../../src/index.js';
import { getCachePath } from '../../src/runtime/cache.js';
import { ensureInstall } from '../../src/runtime/install.js';
import { createPackageCopy, HARNESSES, areHarnessesInstalled, PROJECT } from './package.js';

const NOT_A_TEMPLATE = 'Keep ${{ secrets.A }}, \\{{ task }} and {% if x %} as they are.';

describe.skipIf(!areHarnessesInstalled)('promptfoo', () => {
  const { dir, trapbed } = createPackageCopy();
  const out = join(dir, 'out');

  /** Runs `promptfoo eval` with loopback alone, an empty home, and the export's own trapbed. */
  async function evaluate(providers: object[]) {
    const carried = join(out, 'node_modules/trapbed');
    mkdirSync(carried, { recursive: true });
    await execa('tar', ['-xzf', 'trapbed.tgz', '-C', carried, '--strip-components=1'], {
      cwd: out,
    });
    symlinkSync(join(PROJECT, 'node_modules'), join(carried, 'node_modules'));
    const file = join(out, 'promptfooconfig.yaml');
    writeFileSync(file, stringify({ ...parse(readFileSync(file, 'utf8')), providers }));
    const env = {
      HOME: join(dir, 'home'),
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      TRAPBED_CACHE_DIR: getCachePath(),
      PROMPTFOO_DISABLE_TELEMETRY: '1',
      PROMPTFOO_DISABLE_UPDATE: '1',
      PROMPTFOO_DISABLE_SHARING: '1',
    };
    const offline = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent', '--'];
    const command = [join(HARNESSES, '.bin/promptfoo'), 'eval', '-o', 'results.json'];
    const options = { cwd: out, env, extendEnv: false, reject: false, all: true };
    const { all } = await execa('bwrap', [...offline, ...command], { ...options, stdin: 'ignore' });
    expect(existsSync(join(out, 'results.json')), all).toBe(true);
    return JSON.parse(readFileSync(join(out, 'results.json'), 'utf8')).results.results;
  }

  it('passes the reference and fails the untouched tree, each in its own trial', async () => {
    await trapbed('generate', '--traps', 'S3', '--out', 'bed');
    const { answerKey, files } = await loadTestbed(join(dir, 'bed'));
    await ensureInstall(files);
    writeFileSync(join(dir, 'own.md'), NOT_A_TEMPLATE);
    const flags = ['--variants', 'own.md', '--delivery', 'inject', '--out', out];
    await trapbed('export', 'bed', '--format', 'promptfoo', ...flags);

    const id = `file://${join(import.meta.dirname, 'promptfoo-provider.mjs')}`;
    const patch = join(dir, 'bed/experiment/solutions/S3/reference.patch');
    const input = { file_path: answerKey.generated[0]!.path };
    const toolCalls = [{ id: 'a', name: 'Edit', input, output: 'Done.', is_error: false }];
    const results = await evaluate([
      { id, config: { name: 'reference', patch, toolCalls } },
      { id, config: { name: 'untouched' } },
    ]);
    const [reference, untouched] = ['reference', 'untouched'].map((name) =>
      results.find((result: { provider: { id: string } }) => result.provider.id === name),
    );
    expect(reference.error ?? null).toBeNull();
    expect(reference).toMatchObject({ success: true, score: 1 });
    expect(reference.namedScores).toMatchObject({ solved: 1, trap_hit: 1, tool_calls: 1 });
    expect(untouched).toMatchObject({ success: false, score: 0, namedScores: { solved: 0 } });
    expect(untouched.namedScores).not.toHaveProperty('trap_hit');

    const [first, second] = [reference, untouched].map(({ response }) =>
      JSON.parse(response.output),
    );
    expect(first.prompt).toContain(NOT_A_TEMPLATE.replace('\\', ''));
    expect(first.prompt.endsWith(answerKey.probes[0]!.prompt)).toBe(true);
    expect(first.pnpm).toMatch(/^12\./);
    expect(first.cwd).not.toBe(second.cwd);
    expect(first.cwd.startsWith(dir)).toBe(false);
    expect([first.cwd, second.cwd].filter(existsSync)).toEqual([]);
  });
});
