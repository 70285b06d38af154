// Runs the equivalent of `tsc && eslint .` on each tree in trees.json, and writes errors.json.
// One process checks all trees, because loading ESLint takes longer than linting.
// The configuration is the testbed's own, so no agent code runs here.
import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const resolveSibling = (name) => join(import.meta.dirname, name);
// Each tree is moved to this path in turn, so that tsc's incremental state applies to it.
const root = resolveSibling('tree');
const require = createRequire(join(root, 'package.json'));
const BUILD_INFO = resolveSibling('tsbuildinfo');
const TSC_FLAGS = ['--pretty', 'false', '--incremental', '--tsBuildInfoFile', BUILD_INFO];
const DIAGNOSTIC = /^(?:(\S.*?)\(\d+,\d+\): )?error TS\d+:.*/gm;

function runTsc() {
  const { status, signal, stdout, stderr } = spawnSync('tsc', TSC_FLAGS, {
    cwd: root,
    // The native compiler otherwise spends a fifth of its time collecting garbage.
    env: { ...process.env, GOGC: '400' },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const errors = Array.from(stdout.matchAll(DIAGNOSTIC), ([line, path]) => ({
    text: `tsc: ${line}`,
    path,
  }));
  if (status === 0 || errors.length > 0) return errors;
  throw new Error(`tsc exited with ${signal ?? status}: ${stdout}${stderr}`);
}

async function runEslint(files) {
  if (files.length === 0) return [];
  const eslint = new (require('eslint').ESLint)({ cwd: root, warnIgnored: false });
  const errors = [];
  for (const [path, text] of files) {
    const [result] = await eslint.lintText(text, { filePath: join(root, path) });
    for (const { severity, line, message, ruleId } of result?.messages ?? []) {
      const text = `eslint: ${path}:${line}: ${message} (${ruleId ?? 'syntax'})`;
      if (severity === 2) errors.push({ text, path });
    }
  }
  return errors;
}

const truncateErrors = (errors) =>
  errors.slice(0, 2000).map(({ text, path }) => ({ text: text.slice(0, 400), path }));

const results = [];
for (const { dir, files } of JSON.parse(readFileSync(resolveSibling('trees.json'), 'utf8'))) {
  renameSync(resolveSibling(dir), root);
  results.push(truncateErrors([...runTsc(), ...(await runEslint(files))]));
  renameSync(root, resolveSibling(dir));
}
writeFileSync(resolveSibling('errors.json'), JSON.stringify(results));
