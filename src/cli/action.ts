import { styleText } from 'node:util';
import type { Command } from 'commander';
import { InputError, toWorkError, WorkError } from '../util/errors.js';
import { toPrintable } from '../util/printable.js';
import type { ProgressOptions, Progress } from '../util/progress.js';

export interface CliOutput {
  /** The one document that `--json` prints. */
  json: unknown;
  text: string;
  /** A proof or comparison failed: exit 1. */
  failed?: boolean;
}

const STDERR = { stream: process.stderr };

type CliHandler<Flags> = (
  args: string[],
  flags: Flags,
  progress: ProgressOptions,
) => Promise<CliOutput>;

/** Sets `handler` as the action, and adds `example`, `--json`, progress, SIGINT and exit codes. */
export function registerAction<Flags>(
  command: Command,
  example: string,
  handler: CliHandler<Flags>,
): void {
  command
    .option('--json', 'print one JSON document and nothing else')
    .addHelpText('after', `\nExample:\n  ${example}`)
    .action(async () => {
      const { json, ...flags } = command.opts();
      const signal = createInterruptSignal();
      try {
        const progress = { signal, onProgress: printProgress };
        const output = await handler(command.args, flags as Flags, progress);
        console.log(json ? JSON.stringify(output.json, null, 2) : output.text);
        process.exitCode = output.failed ? 1 : 0;
      } catch (error) {
        reportError(...describeError(toWorkError(error), signal), json);
      }
    });
}

export function reportError(message: string, exitCode: number, json: boolean): void {
  console.error(`${styleText('red', 'error:', STDERR)} ${toPrintable(message)}`);
  if (json) console.log(JSON.stringify({ error: message }));
  process.exitCode = exitCode;
}

function createInterruptSignal(): AbortSignal {
  const controller = new AbortController();
  // Not `once`: a library's exit hook kills the process when it finds no other listener.
  const interrupt = (): void =>
    controller.signal.aborted ? process.exit(130) : controller.abort();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, interrupt);
  return controller.signal;
}

function describeError(error: unknown, signal: AbortSignal): [message: string, exitCode: number] {
  if (signal.aborted) return ['Interrupted. No partial output was left.', 130];
  if (error instanceof InputError) return [error.message, 2];
  if (error instanceof WorkError) return [error.message, 1];
  throw error;
}

function printProgress({ message, ok, done, total }: Progress): void {
  const icon = styleText(ok ? 'green' : 'red', ok ? '✓' : '✗', STDERR);
  const status = ok === undefined ? '' : `${icon} `;
  const count = total === undefined ? '' : styleText('dim', `[${done}/${total}] `, STDERR);
  console.error(`${status}${count}${toPrintable(message)}`);
}
