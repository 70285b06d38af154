import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import { WorkError } from '../../util/errors.js';
import { wrapInBubblewrap } from './bubblewrap.js';
import { findSandbox } from './find.js';
import { BoundedText, createLimitStream, createMergeStream, createRedactStream } from './output.js';
import { type Reaper, startReaper } from './reaper.js';
import { wrapInSeatbelt } from './seatbelt.js';
import type { CommandOptions, CommandResult, SpawnSpec } from './types.js';

const DEFAULT_GRACE_MS = 2000;
const DRAIN_TIMEOUT_MS = 2000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Runs a command with a timeout and bounded output, then kills its remaining processes. */
export async function runCommand(options: CommandOptions): Promise<CommandResult> {
  options.signal?.throwIfAborted();
  const sandbox = options.sandbox && (await findSandbox());
  const reaper = startReaper(!!sandbox && sandbox.name === 'bubblewrap');
  let spec: SpawnSpec | undefined;
  try {
    spec = await buildSpawnSpec(options, reaper);
    const child = await spawnProcess(spec, options, reaper);
    const result = await superviseProcess(child, options, reaper);
    options.signal?.throwIfAborted();
    if (spec.bwrapArgs && result.outcome === 'failed' && /^bwrap: .*\n$/.test(result.output))
      throw new WorkError(`The sandbox could not be set up: ${result.output.trim()}`);
    return result;
  } finally {
    await reaper.reap();
    spec?.close?.();
  }
}

async function buildSpawnSpec(options: CommandOptions, reaper: Reaper): Promise<SpawnSpec> {
  const { command, cwd, env, sandbox: policy } = options;
  // Always uses sh, so that a missing program exits with 127 with or without a sandbox.
  const script = typeof command === 'string' ? [command] : ['exec "$@"', 'sh', ...command];
  const unsandboxed = { argv: ['/bin/sh', '-c', ...script], env };
  if (!policy) return unsandboxed;
  const { name, program } = await findSandbox();
  if (name === 'bubblewrap' && policy.network === 'none')
    return wrapInBubblewrap(program, unsandboxed, cwd, policy);
  const tempDirectory = await reaper.createTempDirectory();
  if (name === 'sandbox-exec') return wrapInSeatbelt(program, unsandboxed, policy, tempDirectory);
  const { openBridge } = await import('./bridge.js');
  const { spec, mount, close } = await openBridge(unsandboxed, policy.forward ?? [], tempDirectory);
  const mounts = [...(policy.mounts ?? []), mount];
  return { ...wrapInBubblewrap(program, spec, cwd, { ...policy, mounts }), close };
}

async function spawnProcess(
  { argv: [program = '', ...args], env, bwrapArgs }: SpawnSpec,
  { cwd, input }: CommandOptions,
  reaper: Reaper,
): Promise<ChildProcessWithoutNullStreams> {
  const child = spawn(program, args, {
    cwd: bwrapArgs ? '/' : cwd,
    env: { ...env, ...reaper.env },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', bwrapArgs ? 'pipe' : 'ignore'],
  }) as ChildProcessWithoutNullStreams;
  if (child.pid === undefined) {
    const [error] = (await once(child, 'error')) as [Error];
    throw new WorkError(`Could not start a command in ${cwd}: ${error.message}`);
  }
  reaper.watchGroup(child.pid);
  // Ignores EPIPE: a command may exit without reading stdin.
  child.stdin.on('error', () => {}).end(input);
  (child.stdio[3] as Writable | null)?.on('error', () => {}).end(bwrapArgs);
  return child;
}

async function superviseProcess(
  child: ChildProcessWithoutNullStreams,
  options: CommandOptions,
  reaper: Reaper,
): Promise<CommandResult> {
  const { timeoutMs, signal, until, graceMs = DEFAULT_GRACE_MS } = options;
  const { stdoutFile, stderrToFile, secrets = [] } = options;
  let timedOut = false;
  let untilMatched: true | undefined;
  const killProcesses = (): void => void reaper.reap();
  const handleTimeout = (): void => {
    timedOut = child.exitCode === null && child.signalCode === null;
    killProcesses();
  };
  const timers = [setTimeout(handleTimeout, Math.min(timeoutMs, MAX_TIMER_MS))];
  signal?.addEventListener('abort', killProcesses);
  if (signal?.aborted) killProcesses();

  const output = new BoundedText();
  const stdout = decodeAndRedact(child.stdout, secrets);
  const stderr = decodeAndRedact(child.stderr, secrets);
  const collectOutput = (text: Readable): Promise<void> =>
    finished(text.on('data', (chunk: string) => output.append(chunk)));
  const writeStdout = (file: string): Promise<void> =>
    pipeline(
      stdout,
      createMergeStream(stderr, stderrToFile),
      createLimitStream(),
      createWriteStream(file),
    ).catch((error: Error) => {
      killProcesses();
      throw new WorkError(`Could not write ${file}: ${error.message}`);
    });
  const drained = Promise.allSettled([
    collectOutput(stderr),
    stdoutFile ? writeStdout(stdoutFile) : collectOutput(stdout),
  ]);
  if (until)
    for (const text of [stdout, stderr])
      onOutputMatch(text, until, () => {
        untilMatched = true;
        timers.push(setTimeout(handleTimeout, graceMs));
      });

  const [exitCode] = (await once(child, 'exit')) as [number | null];
  await reaper.reap();
  // Without a sandbox, a process outside the group and without the marker can keep the pipes open.
  const closePipes = (): void => child.stdio.forEach((stream) => stream?.destroy());
  timers.push(setTimeout(closePipes, DRAIN_TIMEOUT_MS));
  const streams = await drained;
  timers.forEach(clearTimeout);
  signal?.removeEventListener('abort', killProcesses);
  for (const stream of streams) if (stream.status === 'rejected') throw stream.reason;
  const outcome = timedOut ? 'timed-out' : exitCode === 0 ? 'passed' : 'failed';
  return { outcome, exitCode, output: output.toString(), untilMatched };
}

function decodeAndRedact(source: Readable, secrets: string[]): Readable {
  const text = source.pipe(createRedactStream(secrets));
  source.on('close', () => text.end());
  return text;
}

function onOutputMatch(stream: Readable, expected: string, callback: () => void): void {
  let recent = '';
  stream.on('data', function checkChunk(chunk: string) {
    recent = recent.slice(-(expected.length + 200)) + chunk;
    if (!stripVTControlCharacters(recent).includes(expected)) return;
    stream.off('data', checkChunk);
    callback();
  });
}
