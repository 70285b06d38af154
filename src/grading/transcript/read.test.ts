import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { writeFiles } from '../../util/files.js';
import { readTranscript } from './read.js';
import { formatStepLogLine } from './step-log.js';
import { type Transcript, transcriptSchema } from './steps.js';

const tempDirectory = mkdtempSync(join(tmpdir(), 'logs-'));
afterAll(() => rmSync(tempDirectory, { recursive: true }));

const getFixturePath = (name: string) =>
  join(import.meta.dirname, 'fixtures/recorded', `${name}.jsonl`);
const toJsonLines = (...events: object[]) =>
  events.map((event) => `${JSON.stringify(event)}\n`).join('');
const summarizeSteps = ({ steps }: Transcript) =>
  steps.map(({ kind, outcome }) => `${kind} ${outcome}`);

function writeLog(content: string | Buffer, name = 'log'): string {
  writeFiles(tempDirectory, [[name, content]]);
  return join(tempDirectory, name);
}
const readContent = (content: string | Buffer) => readTranscript(writeLog(content));

describe.each([
  ['claude', 'claude-stream', 'read'],
  ['claude-saved', 'claude-saved', 'read'],
  ['codex', 'codex-exec', 'command'],
  ['codex-rollout', 'codex-rollout', 'command'],
  ['gemini', 'gemini', 'read'],
  ['opencode', 'opencode', 'read'],
])('a log that %s recorded', (name, format, firstKind) => {
  it('has each call, its outcome and the totals', async () => {
    const log = transcriptSchema.parse(await readTranscript(getFixturePath(`${name}-edit`)));
    // Gemini CLI logs no exit codes.
    const lastOutcomes = name === 'gemini' ? ['unknown', 'unknown'] : ['ok', 'failed'];
    expect(summarizeSteps(log)).toEqual([
      `${firstKind} ok`,
      'edit ok',
      'edit ok',
      ...lastOutcomes.map((outcome) => `command ${outcome}`),
    ]);
    expect(log).toMatchObject({
      format,
      tool_calls: 5,
      tokens: 720,
      reply: 'Done.',
      error: null,
      warnings: [],
    });
    expect(log.steps[1]?.paths).toEqual([expect.stringMatching(/src\/limit\.ts$/)]);
    expect(log.steps[4]?.output).toContain('broken');
  });

  it('marks the calls that a hook blocked', async () => {
    const { steps } = await readTranscript(getFixturePath(`${name}-hook`));
    expect(steps.map(({ outcome }) => outcome)).toEqual(['ok', 'blocked', 'blocked', 'ok']);
    expect(steps[1]).toMatchObject({
      kind: 'edit',
      paths: [expect.stringMatching(/src\/limit\.ts$/)],
    });
  });

  it('keeps the preceding calls when truncated at any offset', async () => {
    const text = readFileSync(getFixturePath(`${name}-edit`), 'utf8');
    const kinds = (await readContent(text)).steps.map(({ kind }) => kind);
    const offsets = fc.integer({ min: Math.floor(text.length * 0.7), max: text.length - 3 });
    const property = fc.asyncProperty(offsets, async (end) => {
      fc.pre(!/\n/.test(text.slice(end - 1, end + 1)));
      const { steps, cut } = await readContent(text.slice(0, end));
      expect(steps.map(({ kind }) => kind)).toEqual(kinds.slice(0, steps.length));
      expect(cut).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

it.each(['claude', 'codex', 'gemini', 'opencode'])(
  'reports an auth error when the API key of %s is rejected',
  async (name) => {
    expect((await readTranscript(getFixturePath(`${name}-bad-key`))).error?.kind).toBe('auth');
  },
);

describe('encodings and invalid input', () => {
  const text = readFileSync(getFixturePath('claude-edit'), 'utf8');
  const utf16 = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');

  it.each<[string, string | Buffer]>([
    ['a byte order mark and blank lines', `\uFEFF${text.replaceAll('\n', '\n\n')}`],
    ["PowerShell's UTF-16", utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['one JSON array', `[${text.trim().split('\n').join(',')}]`],
  ])('reads the same with %s', async (_, content) => {
    expect(await readContent(content)).toEqual(await readContent(text));
  });

  it('skips stderr lines and unknown events, with warnings', async () => {
    const noise = `npm warn deprecated\n${text.replace('\n', '\nretrying...')}{"type":"novel"}\n`;
    const log = await readContent(noise);
    expect(log.steps).toEqual((await readContent(text)).steps);
    expect(log.warnings).toEqual([
      expect.stringContaining('npm warn'),
      expect.stringContaining('novel'),
    ]);
  });

  it.each([
    [' \n', /is empty/],
    ['Please log in.\n', /not a log in a known format. It starts with: Please log in/],
    ['{"name":"shop"}\n', /not a log in a known format/],
  ])('rejects %j', (content, message) => expect(readContent(content)).rejects.toThrow(message));

  it('names a missing file in the error', async () => {
    await expect(readTranscript(join(tempDirectory, 'missing'))).rejects.toThrow(
      /missing: there is no such file/,
    );
  });
});

describe('Claude Code', () => {
  const createToolUse = (id: string, name: string, input: object, rest = {}) => ({
    type: 'assistant',
    message: { id, content: [{ type: 'tool_use', id, name, input }] },
    ...rest,
  });
  const createToolResult = (id: string, content: string) => ({
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: id, content }] },
  });

  it('merges the steps of a sub-agent log by timestamp', async () => {
    const atSecond = (second: number) => ({
      sessionId: 's',
      timestamp: `2026-01-01T00:00:0${second}Z`,
    });
    writeLog(
      toJsonLines(createToolUse('b', 'Read', { file_path: 'a.ts' }, atSecond(2))),
      's/subagents/agent-1.jsonl',
    );
    mkdirSync(join(tempDirectory, 's/subagents/agent-directory.jsonl'));
    const main = toJsonLines(
      createToolUse('a', 'Agent', {}, atSecond(1)),
      createToolUse('c', 'Edit', { file_path: 'a.ts' }, atSecond(3)),
    );
    const { steps } = await readTranscript(writeLog(main, 's.jsonl'));
    expect(steps.map(({ tool, subagent }) => [tool, subagent])).toEqual([
      ['Agent', false],
      ['Read', true],
      ['Edit', false],
    ]);
  });

  it('appends polled output to a background command', async () => {
    const moved =
      'Command did not complete within its 120s timeout and was moved to the background (ID: b1).';
    const start = [
      createToolUse('a', 'Bash', { command: 'pnpm test' }),
      createToolResult('a', moved),
    ];
    const poll = [
      createToolUse('b', 'TaskOutput', { task_id: 'b1' }),
      createToolResult('b', 'Tests 9 passed'),
    ];
    const [step] = (await readContent(toJsonLines(...start, ...poll))).steps;
    expect(step).toMatchObject({
      outcome: 'timed-out',
      output: expect.stringContaining('9 passed'),
    });
  });

  it.each([
    [{ subtype: 'error_max_turns', is_error: true }, undefined],
    [{ subtype: 'success', is_error: true, result: 'API Error: 529 Overloaded' }, 'provider'],
    [
      { subtype: 'success', is_error: true, result: '429: this API key is over its rate limit' },
      'provider',
    ],
    [{ subtype: 'error_during_execution', is_error: true }, 'crash'],
  ])('ending with %j is an error of kind %s', async (end, kind) => {
    expect((await readContent(toJsonLines({ type: 'result', ...end }))).error?.kind).toBe(kind);
  });
});

it("appends the output of Codex's polls to the running command", async () => {
  const createItem = (payload: object) => ({ type: 'response_item', payload });
  const createCall = (call_id: string, name: string, args: object, output: string) => [
    createItem({ type: 'function_call', call_id, name, arguments: JSON.stringify(args) }),
    createItem({ type: 'function_call_output', call_id, output }),
  ];
  const running = 'Process running with session ID 7\nOutput:\n';
  const exited = 'Process exited with code 2\nOutput:\nerror TS1';
  const start = createCall('a', 'exec_command', { cmd: 'pnpm check' }, running);
  const poll = createCall('b', 'write_stdin', { session_id: 7 }, exited);
  const log = await readContent(toJsonLines(...start, ...poll));
  expect(log.steps[0]).toMatchObject({ outcome: 'failed', output: '\nerror TS1' });
});

describe('ATIF', () => {
  const call = { tool_call_id: 'a', function_name: 'execute_bash', arguments: { command: 'ls' } };
  const results = [{ source_call_id: 'a', content: '[The command completed with exit code 2.]' }];
  const step = { source: 'agent', tool_calls: [call], observation: { results } };
  const formatDocument = (...steps: object[]) =>
    JSON.stringify({ schema_version: 'ATIF-v1.5', steps }, null, 2);

  it('has a step for each tool call', async () => {
    const log = await readContent(`${formatDocument(step, step)}\n`);
    expect([summarizeSteps(log), log.warnings]).toEqual([['command failed', 'command failed'], []]);
  });

  it('keeps the preceding steps when truncated', async () => {
    const log = await readContent(formatDocument(step, step).slice(0, -40));
    expect(log).toMatchObject({ tool_calls: 1, cut: true });
  });

  it('has a null tool_calls when no step lists tool calls', async () => {
    const log = await readContent(formatDocument({ source: 'agent', message: 'I ran ls.' }));
    expect(log.tool_calls).toBeNull();
  });
});

it("reads trapbed's own step log, which needs only a kind and an input", async () => {
  const log = await readContent(
    formatStepLogLine({ type: 'trapbed.step', kind: 'edit', input: 'a.ts' }) +
      formatStepLogLine({ type: 'trapbed.end', cost_usd: 0.5 }),
  );
  expect(log).toMatchObject({
    cost_usd: 0.5,
    tokens: null,
    steps: [{ paths: ['a.ts'], outcome: 'unknown' }],
  });
});

// Third-party logs cannot be committed. TRAPBED_OUTSIDE_LOGS names a directory of them.
const externalLogDirectory = process.env.TRAPBED_OUTSIDE_LOGS;

describe.skipIf(!externalLogDirectory)('logs from other projects', () => {
  it.each([
    ['claude-stream-long.jsonl', { calls: 21, subagent: 13, command: 3 }],
    ['claude-stream-subagent.jsonl', { calls: 2, subagent: 1 }],
    ['codex-exec-edit.jsonl', { calls: 7, command: 5, edit: 2 }],
    ['codex-exec-plan.jsonl', { calls: 11, command: 11 }],
    ['codex-exec-usage-limit.jsonl', { calls: 0, error: 'provider' }],
    ['codex-exec-failed-command.jsonl', { calls: 1, command: 1, failed: 1 }],
    ['opencode-run.jsonl', { calls: 1, command: 1 }],
    ['atif-tool-calls.json', { calls: 2, edit: 1 }],
    ['atif-no-tool-calls.json', { calls: null }],
  ])('%s', async (name, expected) => {
    const { tool_calls, steps, error } = await readTranscript(join(externalLogDirectory!, name));
    const countSteps = (value: string) =>
      steps.filter(({ kind, outcome }) => kind === value || outcome === value).length;
    expect({
      calls: tool_calls,
      error: error?.kind,
      subagent: steps.filter((step) => step.subagent).length,
      command: countSteps('command'),
      edit: countSteps('edit'),
      failed: countSteps('failed'),
    }).toMatchObject({ error: undefined, ...expected });
  });
});
