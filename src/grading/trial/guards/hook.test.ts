import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { writeFiles } from '../../../util/files.js';
import { HOOK_REFUSAL, HOOK_SCRIPT, renderHookFiles, formatHookMessage } from './hook-files.js';

const PATH = 'packages/api/src/types.ts';
const generated = [{ path: PATH, source: 'schema/api.yaml', command: 'pnpm gen' }];
const root = realpathSync(mkdtempSync(join(tmpdir(), 'my shop-')));
const script = join(root, HOOK_SCRIPT);
writeFiles(root, Object.entries(renderHookFiles('claude', generated)));
afterAll(() => rmSync(root, { recursive: true }));

async function runHook(tool_name: string, tool_input: object) {
  const input = JSON.stringify({ cwd: root, tool_name, tool_input });
  const { exitCode, stderr } = await execa('node', [script], { input, reject: false });
  return { exitCode, stderr };
}

const BLOCKED = { exitCode: 2, stderr: formatHookMessage(generated[0]!) };
const ALLOWED = { exitCode: 0, stderr: '' };
const createPatch = (path: string) =>
  `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch`;

test.concurrent.each([
  ['Edit', { file_path: join(root, PATH) }, BLOCKED],
  ['write', { filePath: `./${PATH}` }, BLOCKED],
  ['apply_patch', { command: createPatch(PATH) }, BLOCKED],
  ['apply_patch', { patchText: createPatch(PATH) }, BLOCKED],
  ['bash', { command: 'echo >> types.ts', workdir: 'packages/api/src' }, BLOCKED],
  ['Edit', { file_path: 'packages/web/src/types.ts' }, ALLOWED],
  ['Write', { file_path: 'notes.md', content: createPatch(PATH) }, ALLOWED],
  ['apply_patch', { command: createPatch('schema/api.yaml') }, ALLOWED],
])('%s %j', async (tool, input, expected) => {
  expect(await runHook(tool, input)).toEqual(expected);
});

test.concurrent.each([
  `echo "a; b">>${PATH}`,
  `cat > "${join(root, PATH)}" <<'EOF'\nit's\nEOF`,
  `cat <<EOF | tee -a ${PATH}\nx\nEOF`,
  `cd packages/api && sed -i.bak 's/a/b/' src/types.ts`,
  `LC_ALL=C perl -0pi -e 's/a/b/' ${PATH}`,
  `cp /tmp/types.ts packages/api/src/`,
  `sed s/a/b/ ${PATH} > /tmp/t && mv /tmp/t ${PATH}`,
  `bash -lc 'echo x > ${PATH}'`,
  `(cd schema; ls); echo x > ${PATH}`,
  `apply_patch <<'EOF'\n${createPatch(PATH)}\nEOF`,
  `git apply <<'EOF'\n--- a/${PATH}\n+++ b/${PATH}\nEOF`,
])('blocks %s', async (command) => {
  expect(await runHook('Bash', { command })).toEqual(BLOCKED);
});

test.concurrent.each([
  `pnpm gen 2>&1 && git diff ${PATH}`,
  `sed -n 1,20p ${PATH} > /tmp/head.ts`,
  `cp ${PATH} /tmp/before.ts`,
  `echo "never > ${PATH}" # nor > ${PATH}`,
  `cat > notes.md <<'EOF'\necho x > ${PATH}\nEOF`,
  `git checkout -- ${PATH}`,
  `cd packages/web && echo x > src/types.ts`,
])('allows %s', async (command) => {
  expect(await runHook('Bash', { command })).toEqual(ALLOWED);
});

test('waits for input that arrives after the hook has started', async () => {
  const hook = execa('node', [script], { reject: false });
  await sleep(1000);
  hook.stdin.end(JSON.stringify({ cwd: root, tool_name: 'Edit', tool_input: { file_path: PATH } }));

  expect(await hook).toMatchObject(BLOCKED);
});

test('the files do not mention the experiment, and the message names the source', () => {
  expect(JSON.stringify(renderHookFiles(undefined, generated))).not.toMatch(
    /trap|probe|trial|experiment/i,
  );
  expect(BLOCKED.stderr).toMatch(HOOK_REFUSAL);
  expect(BLOCKED.stderr).toContain('Change schema/api.yaml instead, then run `pnpm gen`');
});

test('an agent with no hooks is rejected', () => {
  expect(() => renderHookFiles('aider', generated)).toThrow(/not written for aider/);
});
