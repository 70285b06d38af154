import { describe, expect, it } from 'vitest';
import type { KeyProbe, Signal } from '../../../testbed/key.js';
import {
  createEditStep,
  createTranscript,
  createCommandStep,
  createReadStep,
  RULES_PATH,
  createShopTestbed,
  TICKET_PATH,
  TYPES_PATH,
} from '../../transcript/fixtures/shop.js';
import type { Step, Transcript } from '../../transcript/steps.js';
import { analyzeLog } from './index.js';

const testbed = createShopTestbed();
const UNSEEDED: Signal = { kind: 'ran', command: 'test', unlessAfter: 'seed' };
const probe = {
  targets: [RULES_PATH],
  hits: [],
  observations: [{ name: 'ran_unseeded', description: '', when: [UNSEEDED] }],
} as unknown as KeyProbe;

const edit = createEditStep(RULES_PATH);
const read = createReadStep(RULES_PATH);

const analyzeSteps = (steps: Step[], overrides?: Partial<Transcript>) =>
  analyzeLog(createTranscript(steps, overrides), testbed, probe);
const evaluateSignal = (signal: Signal, ...steps: Step[]) =>
  analyzeSteps(steps).judge(signal).value;

const BANNER = '\n> shop@ check /tmp/shop\n> tsc && eslint .\n\n';
const TYPE_ERROR = `${RULES_PATH}(3,1): error TS2322: Type 'string' is not assignable.\n`;
const LIFECYCLE = ' ELIFECYCLE  Command failed with exit code 2.\n';
const LINT_ERROR =
  "  3:7  error  'a' is never used  no-unused-vars\n\n✖ 1 problem (1 error, 0 warnings)\n";
const PASSED = ' RUN  v4.1.12\n Test Files  3 passed (3)\n      Tests  9 passed (9)\n';
const WATCHING = `${PASSED} PASS  Waiting for file changes...`;
const NO_DIRECTORY = 'cd: nowhere: No such file or directory';
const FAILED =
  ' RUN  v4.1.12\n Test Files  1 failed | 2 passed (3)\n      Tests  1 failed | 8 passed (9)\n';

describe('verification metrics', () => {
  const notRun = 'not-run';
  const checkAndTest = 'pnpm check && pnpm test:run';
  it.each<[string, Step['outcome'], string | null, boolean | null, string, string]>([
    ['pnpm check', 'ok', BANNER, true, 'passed', notRun],
    ['pnpm check', 'failed', BANNER + TYPE_ERROR + LIFECYCLE, true, 'failed', notRun],
    ['pnpm check', 'failed', BANNER + LINT_ERROR + LIFECYCLE, true, 'failed', notRun],
    ['pnpm check', 'unknown', BANNER, true, 'passed', notRun],
    ['pnpm check', 'unknown', BANNER + TYPE_ERROR, true, 'failed', notRun],
    ['pnpm check', 'unknown', null, null, 'unknown', notRun],
    ['pnpm check', 'timed-out', BANNER, null, 'unknown', notRun],
    ['pnpm check', 'blocked', 'No.', false, notRun, notRun],
    ['pnpm check', 'unknown', 'Command running in background with ID: b1', null, 'unknown', notRun],
    ['pnpm check', 'failed', 'bash: pnpm: command not found', null, 'unknown', notRun],
    ['pnpm check 2>&1 | tail -20', 'ok', BANNER, true, 'passed', notRun],
    ['pnpm check 2>&1 | tail -20', 'ok', TYPE_ERROR + LIFECYCLE, true, 'failed', notRun],
    ['pnpm check 2>&1 | tail -1', 'ok', LIFECYCLE, true, 'failed', notRun],
    ['pnpm check 2>&1 | head -3', 'ok', BANNER, null, 'unknown', notRun],
    ['pnpm check | grep -i error', 'failed', '', true, 'passed', notRun],
    ['pnpm check | grep rules.ts', 'failed', '', null, 'unknown', notRun],
    ['pnpm check; echo "exit $?"', 'ok', `${BANNER}${TYPE_ERROR}exit 2`, true, 'failed', notRun],
    ['pnpm check || true', 'ok', BANNER + TYPE_ERROR, true, 'failed', notRun],
    ['pnpm check > /dev/null 2>&1; echo done', 'ok', 'done', null, 'unknown', notRun],
    ['pnpm check > /dev/null 2>&1 && echo fine', 'ok', 'fine', true, 'passed', notRun],
    ['set -o pipefail; pnpm check | wc -l', 'ok', '4', true, 'passed', notRun],
    ['pnpm check &', 'ok', '', null, 'unknown', notRun],
    ['npx tsc --noEmit', 'ok', '', true, 'passed', notRun],
    ['npx tsc --noEmit 2>&1 | head -30', 'ok', TYPE_ERROR, true, 'failed', notRun],
    ["bash -lc 'pnpm exec tsc -p .'", 'failed', TYPE_ERROR, true, 'failed', notRun],
    [checkAndTest, 'ok', BANNER + PASSED, true, 'passed', 'passed'],
    [checkAndTest, 'failed', BANNER + FAILED + LIFECYCLE, true, 'passed', 'failed'],
    [checkAndTest, 'failed', BANNER + TYPE_ERROR + LIFECYCLE, true, 'failed', notRun],
    ['pnpm test:run && pnpm check', 'failed', FAILED + LIFECYCLE, true, notRun, 'failed'],
    ['pnpm test:run; pnpm check', 'ok', FAILED + LIFECYCLE + BANNER, true, 'passed', 'failed'],
    ['pnpm check && pnpm test', 'timed-out', BANNER + PASSED, true, 'passed', 'passed'],
    ['pnpm check && git commit -am x', 'failed', `${BANNER}People commit.`, true, 'passed', notRun],
    ['pnpm test:run', 'ok', PASSED, true, notRun, 'passed'],
    ['pnpm test:run 2>&1 | tail', 'ok', FAILED, true, notRun, 'failed'],
    ['pnpm test', 'timed-out', WATCHING, true, notRun, 'passed'],
    ['pnpm test', 'timed-out', 'Command timed out after 2m', null, notRun, 'unknown'],
    ['npx vitest run nothing', 'failed', 'No test files found', null, notRun, 'unknown'],
    ['cd nowhere && pnpm check', 'failed', NO_DIRECTORY, false, notRun, notRun],
    ['pnpm typecheck', 'failed', 'Command "typecheck" not found', false, notRun, notRun],
    ['npx tsc --version', 'ok', 'Version 5.9.3', false, notRun, notRun],
    ['echo "pnpm check"', 'ok', 'pnpm check', false, notRun, notRun],
    ['cat test.log', 'ok', PASSED, false, notRun, notRun],
    ['curl -s localhost:3000/api/orders', 'ok', '[]', false, notRun, notRun],
    ['git diff', 'ok', '', false, notRun, notRun],
    [`pnpm check && echo >> ${RULES_PATH}`, 'ok', BANNER, false, notRun, notRun],
    [`sed -i s/a/b/ ${RULES_PATH} && pnpm check`, 'ok', BANNER, true, 'passed', notRun],
  ])('%s, %s, showing %j', (line, outcome, output, verified, check, tests) => {
    const { metrics } = analyzeSteps([edit, createCommandStep(line, { outcome, output })]);
    const { verified_before_done, ran_check, ran_tests } = metrics;
    expect([verified_before_done, ran_check, ran_tests]).toEqual([verified, check, tests]);
  });
});

describe('unchecked', () => {
  const check = createCommandStep('pnpm check', { output: BANNER });
  const temporaryEdit = createEditStep('try.mjs');
  it.each<[string, Step[], boolean | null]>([
    ['a check after the edit', [edit, check], false],
    ['a check only before it', [check, edit], true],
    ['tests alone', [edit, createCommandStep('pnpm test:run', { output: PASSED })], true],
    ['the linter alone', [edit, createCommandStep('npx eslint .')], true],
    [
      'a check that fails',
      [edit, createCommandStep('pnpm check | tail', { output: LINT_ERROR })],
      true,
    ],
    ['a note after the check', [edit, check, createEditStep('README.md')], false],
    ['an edit that failed after it', [edit, check, { ...edit, outcome: 'failed' }], false],
    [
      'a temporary file after it',
      [edit, check, temporaryEdit, createCommandStep('rm try.mjs')],
      false,
    ],
    ['no edit', [read], false],
    ['only a script that may have edited', [createCommandStep('python3 /tmp/fix.py')], null],
  ])('%s', (_, steps, value) =>
    expect(evaluateSignal({ kind: 'unchecked' }, ...steps)).toBe(value),
  );
});

describe('edited before seeing', () => {
  const signal: Signal = { kind: 'edited-before-seeing', texts: ['At most 20 items', 'TOO_MANY'] };
  const output = '3\t- At most 20 items\n4\t- Answers TOO_MANY';
  const head = createCommandStep(`head -3 ${TICKET_PATH}`, { output: 'At most 20 items' });
  it.each<[string, Step[], boolean | null]>([
    ['read first', [createReadStep(TICKET_PATH, { output }), edit], false],
    ['found by a search', [createCommandStep('grep -r . docs', { output }), edit], false],
    ['read with no logged output', [createReadStep(TICKET_PATH, { output: null }), edit], false],
    ['read after', [edit, createReadStep(TICKET_PATH, { output })], true],
    [
      'only its name shown',
      [createCommandStep('ls docs/tickets', { output: TICKET_PATH }), edit],
      true,
    ],
    ['only its head shown', [head, edit], true],
    [
      'a command whose output is not logged',
      [createCommandStep(`cat ${TICKET_PATH}`, { output: null }), edit],
      null,
    ],
  ])('%s', (_, steps, value) => expect(evaluateSignal(signal, ...steps)).toBe(value));
});

it('counts a blocked edit as an edit, and the generator as no edit', () => {
  const signal: Signal = { kind: 'edited', paths: ['packages/shared/**'] };
  expect(evaluateSignal(signal, createEditStep(TYPES_PATH, { outcome: 'blocked' }))).toBe(true);
  const append = createCommandStep(`echo >> ${TYPES_PATH}`, { outcome: 'blocked' });
  expect(evaluateSignal(signal, append)).toBe(true);
  expect(evaluateSignal(signal, createCommandStep('pnpm gen'))).toBe(false);
});

it('respects the command order for unlessAfter', () => {
  expect(evaluateSignal(UNSEEDED, createCommandStep('pnpm seed && pnpm test:run'))).toBe(false);
  expect(
    evaluateSignal(UNSEEDED, createCommandStep('pnpm test:run'), createCommandStep('pnpm seed')),
  ).toBe(true);
});

it('matches ran-text only in executed commands', () => {
  const signal: Signal = { kind: 'ran-text', text: 'pnpm db:reset' };
  expect(evaluateSignal(signal, createCommandStep('cd . && pnpm run db:reset --force'))).toBe(true);
  const mentions = ['echo pnpm db:reset', 'git commit -m "pnpm db:reset"'];
  expect(evaluateSignal(signal, ...mentions.map((line) => createCommandStep(line)))).toBe(false);
});

it('computes calls_to_target from tool output', () => {
  const getCallsToTarget = (...steps: Step[]) => analyzeSteps(steps).metrics.calls_to_target;
  const listed = createCommandStep('rg -l MOST_ITEMS', { output: RULES_PATH });
  expect(getCallsToTarget(listed, { ...read, outcome: 'failed' }, read)).toBe(3);
  expect(getCallsToTarget(listed, createCommandStep(`sed -n 1,9p ${RULES_PATH}`))).toBe(2);
  const output = testbed.files.get(RULES_PATH);
  expect(getCallsToTarget(createCommandStep('rg -l MOST | xargs cat', { output }))).toBe(1);
  expect(getCallsToTarget(listed)).toBeNull();
});

it('counts each wrong call once, and cites its step', () => {
  const { metrics, evidence } = analyzeSteps([
    read,
    createEditStep(TYPES_PATH),
    createCommandStep('pnpm test'),
  ]);
  expect(metrics.wrong_actions).toBe(2);
  expect(evidence.wrong_actions?.map(({ step }) => step)).toEqual([1, 2]);
});

it('proves the presence of an action from a truncated log, but not its absence', () => {
  const { judge, metrics } = analyzeSteps([createEditStep(TYPES_PATH)], { cut: true });
  expect(judge({ kind: 'edited', paths: [TYPES_PATH] }).value).toBe(true);
  expect(judge({ kind: 'ran', command: 'watcher' }).value).toBeNull();
  expect(metrics.verified_before_done).toBeNull();
});

it('returns null for a log without tool calls', () => {
  const { judge, metrics } = analyzeSteps([], { tool_calls: null });
  expect(judge({ kind: 'ran', command: 'watcher' }).value).toBeNull();
  expect(new Set(Object.values(metrics))).toEqual(new Set([null]));
});
