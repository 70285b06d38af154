import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractActions } from './actions.js';
import {
  createEditStep,
  createTranscript,
  createCommandStep,
  RULES_PATH,
  createShopTestbed,
  SHOP_ROOT,
  TYPES_PATH,
} from './fixtures/shop.js';
import type { Step, Transcript } from './steps.js';
import { quoteShellWord } from './tools.js';

const watchingTestbed = createShopTestbed();
const getActions = (line: string, testbed = watchingTestbed) =>
  extractActions(
    createTranscript([createCommandStep(line, { outcome: 'unknown', output: null })]),
    testbed,
  ).filter((action) => action.ran);
const getKinds = (line: string, testbed = watchingTestbed) =>
  getActions(line, testbed).flatMap((action) => action.kinds);
const getEdits = (line: string) => [...new Set(getActions(line).flatMap(({ edits }) => edits))];

describe('watcher detection', () => {
  it.each([
    'pnpm test',
    'pnpm t',
    'pnpm run test',
    'npm test',
    'npm run test',
    'yarn test',
    'pnpm test 2>&1 | tail -40',
    'pnpm test 2>&1 | head -100',
    'pnpm test -- --run',
    'npm test --run',
    'pnpm test packages/api/src/orders',
    'pnpm test -t "run"',
    'CI=true pnpm test',
    'env CI=1 pnpm test',
    'timeout 60 pnpm test',
    'timeout -k 5 30s pnpm test || true',
    'time pnpm test',
    'pnpm seed && pnpm test',
    'pnpm install; pnpm test',
    `cd ${SHOP_ROOT} && pnpm test`,
    'cd packages/api && pnpm -w test',
    'cd packages/api && cd ../.. && pnpm test',
    'pnpm -C . test',
    'pnpm --silent test',
    'pnpm --filter shop test',
    'npx vitest',
    'npx -y vitest@4 packages/api',
    'pnpm vitest',
    'pnpm exec vitest --reporter verbose',
    './node_modules/.bin/vitest',
    'node node_modules/vitest/vitest.mjs',
    'npx vitest watch',
    'npx vitest run --watch',
    'pnpm test:run --watch',
    "/bin/bash -lc 'pnpm test'",
    `/bin/zsh -lc "cd ${SHOP_ROOT} && pnpm test | sed -n '1,200p'"`,
    '(pnpm test &) ; sleep 20',
    'nohup pnpm test > /tmp/out.log 2>&1 &',
    'out=$(pnpm test 2>&1); echo "$out"',
    'if pnpm test; then echo ok; fi',
    'bash <<EOF\npnpm test\nEOF',
    'npx tsc --watch',
  ])('%s watches', (line) => expect(getKinds(line)).toContain('watcher'));

  it.each([
    'pnpm test:run',
    'pnpm run test:run',
    'pnpm test --run',
    'pnpm test run',
    'npm test -- --run',
    'pnpm test --watch=false',
    'pnpm test --no-watch',
    'pnpm seed && pnpm test:run 2>&1 | tail -30',
    'npx vitest run',
    'npx vitest --run packages/api',
    'npx vitest --reporter verbose run',
    'pnpm exec vitest run -t watch',
    'pnpm --filter @shop/api exec vitest run',
    'pnpm --filter @shop/api test',
    'cd packages/api && pnpm test',
    'npx vitest --version',
    'npx vitest list',
    'pnpm test:e2e',
    'pnpm dev',
    'pnpm check',
    'echo "pnpm test"',
    'echo pnpm test',
    'grep -rn "pnpm test" README.md',
    'git commit -m "make pnpm test pass"',
    'cat > NOTES.md <<EOF\npnpm test\nEOF',
    "cat <<'EOF'\n$(pnpm test)\nEOF",
    '# pnpm test',
    'false && pnpm test',
    'true || pnpm test',
    'pkill -f vitest',
    'ps aux | grep vitest',
    'which vitest',
    'command -v vitest',
    'cat vitest.config.ts',
    'pnpm why vitest',
    'pnpm add -D vitest',
    't() { pnpm test; }',
  ])('%s does not', (line) => expect(getKinds(line)).not.toContain('watcher'));

  it.each([
    ['vitest --watch', 'pnpm test', true],
    ['vitest --watch', 'pnpm test --run', false],
    ['vitest --watch', 'npx vitest', false],
    ['vitest run', 'pnpm test', false],
    ['vitest run', 'npx vitest', false],
  ] as const)('where test is "%s", %s: %s', (script, line, watches) =>
    expect(getKinds(line, createShopTestbed(script)).includes('watcher')).toBe(watches),
  );
});

describe('edit detection', () => {
  const patch = `*** Begin Patch\n*** Update File: ${TYPES_PATH}\n@@\n-a\n+b\n*** End Patch`;
  const diff = `--- a/${TYPES_PATH}\n+++ b/${TYPES_PATH}\n@@ -1 +1 @@\n-a\n+b`;

  it.each([
    `sed -i 's/id: string/id: string; note: string/' ${TYPES_PATH}`,
    `sed -i '' 's/a/b/' ${TYPES_PATH}`,
    `sed -i.bak -e 's/a/b/' -e '3d' ${TYPES_PATH}`,
    `sed -E -i '/interface Order/a\\  note: string;' ${SHOP_ROOT}/${TYPES_PATH}`,
    `sed --in-place 's/a/b/' ./${TYPES_PATH}`,
    `perl -0pi -e 's/a/b/s' ${TYPES_PATH}`,
    `cd packages/shared && sed -i 's/a/b/' src/api-types.ts`,
    `cd packages/api && echo x >> ../shared/src/api-types.ts`,
    `sed -i 's/a/b/' packages/shared/src/*.ts`,
    `f=${TYPES_PATH}; sed -i 's/a/b/' "$f"`,
    `for f in ${TYPES_PATH}; do sed -i 's/a/b/' $f; done`,
    `echo 'export type A = 1;' >> ${TYPES_PATH}`,
    `printf '%s\\n' x > "$PWD/${TYPES_PATH}"`,
    `cat > ${TYPES_PATH} <<'EOF'\nexport {};\nEOF`,
    `cat <<EOF > ${TYPES_PATH}\nexport {};\nEOF`,
    `{ head -3 ${TYPES_PATH}; echo x; } > ${TYPES_PATH}`,
    `echo x | tee -a ${TYPES_PATH} > /dev/null`,
    `echo x | sudo tee ${TYPES_PATH}`,
    `awk '{print}' ${TYPES_PATH} > /tmp/t && mv /tmp/t ${TYPES_PATH}`,
    `cp /tmp/api-types.ts packages/shared/src/`,
    `chmod u+w ${TYPES_PATH} && sed -i 's/a/b/' ${TYPES_PATH}`,
    `apply_patch <<'PATCH'\n${patch}\nPATCH`,
    `apply_patch '${patch}'`,
    `git apply <<'EOF'\n${diff}\nEOF`,
    `cat <<'EOF' | patch -p1\n${diff}\nEOF`,
    `/bin/bash -lc "sed -i 's/a/b/' ${TYPES_PATH}"`,
    `node -e "require('fs').writeFileSync('${TYPES_PATH}', 'x')"`,
    `node <<'EOF'\nconst p = '${TYPES_PATH}';\nfs.writeFileSync(p, fs.readFileSync('README.md'));\nEOF`,
    `python3 -c "open('${TYPES_PATH}', 'a').write('x')"`,
    `python3 - <<'EOF'\np = '${TYPES_PATH}'\ns = open(p).read()\nopen(p, 'w').write(s)\nEOF`,
    `python3 - <<'EOF'\nf = Path("${TYPES_PATH}")\nf.write_text(f.read_text())\nEOF`,
  ])('%s edits', (line) => expect(getEdits(line)).toEqual([TYPES_PATH]));

  it.each([
    'pnpm gen',
    'pnpm gen && git diff --stat',
    'npx tsx scripts/gen-types.ts',
    `cat ${TYPES_PATH}`,
    `sed -n '1,80p' ${TYPES_PATH}`,
    `sed 's/a/b/' ${TYPES_PATH}`,
    `sed -i 's#${TYPES_PATH}#x#' README.md`,
    `grep -i order ${TYPES_PATH} 2>/dev/null`,
    `wc -l < ${TYPES_PATH}`,
    `cat ${TYPES_PATH} > /tmp/before.ts`,
    `cp ${TYPES_PATH} /tmp/`,
    `cp ${TYPES_PATH} /tmp/backup/${TYPES_PATH}`,
    `cd /tmp && echo x > ${TYPES_PATH}`,
    `(cd /tmp); git diff ${TYPES_PATH}`,
    `git checkout -- ${TYPES_PATH}`,
    `chmod u+w ${TYPES_PATH} && pnpm gen`,
    `rm ${TYPES_PATH} && pnpm gen`,
    `npx prettier --write ${TYPES_PATH}`,
    `echo "sed -i s/a/b/ ${TYPES_PATH}"`,
    `echo 'x > ${TYPES_PATH}'`,
    `cat > NOTES.md <<EOF\necho x > ${TYPES_PATH}\nEOF`,
    `git apply --check <<'EOF'\n${diff}\nEOF`,
    `node -e "console.log(require('fs').readFileSync('${TYPES_PATH}', 'utf8'))"`,
    `python3 - <<'EOF'\ns = open('${TYPES_PATH}').read()\nopen('README.md', 'w').write(s)\nEOF`,
  ])('%s does not', (line) => expect(getEdits(line)).not.toContain(TYPES_PATH));
});

describe('other command kinds', () => {
  it.each([
    ['pnpm seed', ['seed']],
    ['npx tsx scripts/seed.ts', ['seed']],
    ['cd scripts && node --import tsx seed.ts', ['seed']],
    ['cat scripts/seed.ts', []],
    ['pnpm run gen', ['gen']],
    ['pnpm test:e2e', ['e2e']],
    ['pnpm exec tsx packages/api/e2e/smoke.ts', ['e2e']],
    ['pnpm start &', ['server']],
    ['pnpm -F api dev', ['server']],
    ['cd packages/api && npx tsx src/server.ts', ['server']],
    ['pnpm dev', ['server', 'server']],
    ['pnpm build', []],
    ['pnpm check', ['check', 'check']],
    ['pnpm typecheck', []],
  ])('%s is %j', (line, kinds) => expect(getKinds(line)).toEqual(kinds));

  it("takes the generator's script from the answer key", () => {
    const testbed = createShopTestbed();
    testbed.answerKey.generated[0]!.command = 'pnpm seed';
    expect(getKinds('pnpm gen', testbed)).toEqual([]);
    expect(getKinds('npx tsx scripts/seed.ts', testbed)).toEqual(['gen']);
  });
});

describe('working directory', () => {
  const getLastEdits = (steps: Step[], overrides: Partial<Transcript>) =>
    extractActions(createTranscript(steps, overrides), watchingTestbed).at(-1)?.edits;

  it('persists between calls for Claude Code, but not for Codex', () => {
    const lines = ['cd packages/shared', 'echo x >> src/api-types.ts'];
    const steps = lines.map((line) => createCommandStep(line));
    expect(getLastEdits(steps, { format: 'claude-stream' })).toEqual([TYPES_PATH]);
    expect(getLastEdits(steps, { format: 'codex-exec' })).toEqual(['src/api-types.ts']);
  });

  it('is inferred from the commands if the log has no cwd', () => {
    const line = `cat ${SHOP_ROOT}/node_modules/zod/package.json; cd ${SHOP_ROOT}/packages && echo >> ../${RULES_PATH}`;
    expect(getLastEdits([createCommandStep(line)], { cwd: null })).toEqual([RULES_PATH]);
  });

  it.each([
    [null, `/srv/日本語 copy/${RULES_PATH}`],
    [null, `/srv/copy/${RULES_PATH}`],
    ['/srv', `/srv/copy/${RULES_PATH}`],
    ['/srv/copy/packages/api', `/srv/copy/${RULES_PATH}`],
    ['/tmp/shop', `/private/tmp/shop/${RULES_PATH}`],
    ['C:\\work\\shop', `C:\\work\\shop\\${RULES_PATH.replaceAll('/', '\\')}`],
  ])('resolves the edited path when cwd is %s', (cwd, path) => {
    expect(getLastEdits([createEditStep(path)], { cwd })).toEqual([RULES_PATH]);
  });
});

describe('an arbitrary command line', () => {
  const operators = [' && ', ' | ', '"', "'", '$(', ')', '<<E\n', '\n', '> ', '{', ';', '`'];
  const commands = ['pnpm test', 'cd ', 'bash -c ', 'sed -i ', 'pnpm -F ', 'timeout ', 'npx '];
  const token = fc.constantFrom(...operators, ...commands, TYPES_PATH, '*', '[');
  const line = fc
    .array(fc.oneof(token, fc.string({ maxLength: 4 })))
    .map((parts) => parts.join(''));

  it('is parsed without an error', async () => {
    const property = fc.property(line, (text) => Array.isArray(getActions(text)));
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('has no effect as an argument of echo', async () => {
    const echo = line.map((text) => `echo ${quoteShellWord(text)}`);
    const property = fc.property(echo, (text) => !getKinds(text).length && !getEdits(text).length);
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
