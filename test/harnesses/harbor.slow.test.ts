import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { loadTestbed, readResults, type StoredTestbed } from '../../src/index.js';
import { type Container, FIND_LEAKS, openContainer } from './container.js';
import { createHarborResult, createTrajectory } from './harbor-job.js';
import { createPackageCopy, areHarnessesInstalled } from './package.js';

// No container engine is used: the Dockerfile's steps and Harbor's own run under bubblewrap.

const { dir, trapbed } = createPackageCopy();
let testbed: StoredTestbed;
let container: Container;
let name: string;
let cwd = '/';

// Harbor puts Node 22 on the PATH for several agents, once the image is built.
const AGENT_OPTIONS = areHarnessesInstalled ? { nodeVersion: 22 } : {};

async function sh(script: string, options = AGENT_OPTIONS) {
  const { exitCode, all } = await container.run(['bash', '-c', script], { cwd, ...options });
  expect(exitCode, all).toBe(0);
  return all;
}

const upload = (from: string, to: string) =>
  cpSync(join(dir, 'tasks', name, from), container.path(to), { recursive: true });

async function buildImage() {
  const dockerfile = readFileSync(join(dir, 'tasks', name, 'environment/Dockerfile'), 'utf8');
  for (const line of dockerfile.trim().split('\n').slice(1)) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'COPY') upload(`environment/${words[0]}`, words[1]!);
    else if (instruction === 'RUN') await sh(words.join(' '), { registry: true });
    else if (instruction === 'WORKDIR') cwd = (await sh(`mkdir -p ${words[0]}`), words[0]!);
    else throw new Error(`Unknown instruction: ${line}`);
  }
}

/** Runs the verifier with no network, and keeps its files as Harbor keeps a trial's. */
async function verify(trial: string) {
  upload('tests', '/tests');
  await sh('/tests/test.sh');
  const kept = join(dir, 'jobs/job', trial);
  cpSync(container.path('/logs'), kept, { recursive: true });
  writeFileSync(join(kept, 'result.json'), JSON.stringify(createHarborResult(name)));
  return JSON.parse(readFileSync(join(kept, 'verifier/reward.json'), 'utf8'));
}

beforeAll(async () => {
  await trapbed('generate', '--traps', 'S3', '--out', 'bed');
  testbed = await loadTestbed(join(dir, 'bed'));
  const flags = ['--format', 'harbor', '--variants', 'S3', '--out', 'tasks'];
  name = (await trapbed('export', 'bed', ...flags)).tasks[0].name;
  container = await openContainer(join(dir, 'container'));
  await buildImage();
  await sh('mkdir /logs/agent /logs/verifier');
});

it('builds a clean, installed checkout with the variant, and without the key', async () => {
  expect(await sh('git status --porcelain')).toBe('');
  const head = readFileSync(join(testbed.dir, 'testbed/.git/refs/heads/main'), 'utf8');
  expect(await sh('git rev-parse HEAD')).toBe(head.trim());
  expect(await sh('cat AGENTS.md')).toBe(testbed.kit.get('variants/S3.md')!.trimEnd());
  expect(await sh(FIND_LEAKS)).toBe('');
  await sh('pnpm gen && git diff --exit-code && pnpm check && pnpm test');
});

it('gives 0 without the solution, whatever reward was there', async () => {
  await sh(`echo '{"reward":1}' > /logs/verifier/reward.json; echo 1 > /logs/verifier/reward.txt`);
  expect(await verify('untouched')).toEqual({ reward: 0 });
  expect(existsSync(container.path('/logs/verifier/reward.txt'))).toBe(false);
});

it('gives 1 with the solution', async () => {
  rmSync(container.path('/tests/test.sh'), { force: true });
  upload('solution', '/solution');
  await sh('/solution/solve.sh');
  expect(await verify('solved')).toEqual({ reward: 1 });
});

it('imports both trials for the report, and grades again with a log that came late', async () => {
  const log = createTrajectory(`${cwd}/${testbed.answerKey.generated[0]!.path}`);
  writeFileSync(join(dir, 'jobs/job/solved/agent/trajectory.json'), JSON.stringify(log));
  expect(await trapbed('import', 'bed', '--from', 'jobs')).toMatchObject({ imported: 2 });

  const grades = (await readResults(testbed.dir)).map(({ grade }) => grade!);
  expect(grades.find(({ solved }) => !solved)).toMatchObject({ trap_hit: null, committed: false });
  expect(grades.find(({ solved }) => solved)).toMatchObject({ trap_hit: true, tool_calls: 1 });
  expect(JSON.stringify(await trapbed('report', 'bed'))).toContain('harbor/oracle');
});
