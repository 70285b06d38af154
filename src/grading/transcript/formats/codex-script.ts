import type { TranscriptBuilder } from '../builder.js';
import { asObject, type JsonFields, asNumber, asString, tryParseJson } from '../json.js';
import type { Step } from '../steps.js';
import { exitCodeToOutcome, parseToolCall, type ToolCall } from '../tools.js';

const STRING_LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\[^]|[^`\\])*`/;
const CALL = new RegExp(String.raw`(["']?\bcmd["']?\s*:\s*)?(${STRING_LITERAL.source})`, 'g');

/**
 * Newer models call tools from a script. A blocked or unfinished call has no event, so calls are
 * extracted from the script's source and then matched to their result events.
 */
export class CodexScriptTracker {
  #pendingSteps: Step[] = [];
  #currentScript: { id: unknown; steps: Step[] } | undefined;

  constructor(readonly builder: TranscriptBuilder) {}

  startScript(id: unknown, script: string): void {
    const steps = extractCalls(script).map((call) => this.builder.addStep(undefined, call));
    this.#currentScript = { id, steps };
    this.#pendingSteps.push(...steps);
  }

  completeCall(item: JsonFields): void {
    const call = toToolCall(item);
    if (!call) return;
    const matches = this.#pendingSteps.filter(
      ({ kind, input }) => kind === call.kind && (kind === 'edit' || input === call.input),
    );
    const match =
      matches.find((step) => this.#currentScript?.steps.includes(step)) ?? matches.at(-1);
    if (!match && !this.#currentScript) return;
    const step = Object.assign(match ?? this.builder.addStep(undefined, call), call);
    const exitCode = asNumber(item.exit_code) ?? (item.status === 'completed' ? 0 : 1);
    const output = asString(item.aggregated_output) ?? `${item.stdout ?? ''}${item.stderr ?? ''}`;
    this.builder.setResult(step, output, exitCodeToOutcome(exitCode));
    this.#pendingSteps = this.#pendingSteps.filter((other) => other !== step);
  }

  /** Returns false if `id` is not the id of the current script. */
  endScript(id: unknown, output: string): boolean {
    if (!this.#currentScript || this.#currentScript.id !== id) return false;
    const { steps } = this.#currentScript;
    const unresolved = steps.filter((step) => this.#pendingSteps.includes(step));
    this.#currentScript = undefined;
    const [first] = unresolved;
    if (first && output.startsWith('Script failed')) {
      const outcome = /blocked by PreToolUse/.test(output) ? 'blocked' : 'failed';
      this.builder.setResult(first, output, outcome);
      this.#pendingSteps = this.#pendingSteps.filter((step) => !unresolved.includes(step));
    } else for (const step of unresolved) this.builder.setResult(step, output, 'unknown');
    return true;
  }
}

function extractCalls(script: string): ToolCall[] {
  return [...script.matchAll(CALL)].flatMap(([, isCommand, literal = '']) => {
    const unescaped = literal
      .slice(1, -1)
      .replace(/\\([^])/g, (_, char: string) => (char === 'n' ? '\n' : char));
    const value = asString(tryParseJson(literal)) ?? unescaped;
    if (isCommand) return parseToolCall('exec_command', { cmd: value });
    return value.includes('*** Begin Patch') ? parseToolCall('apply_patch', { patch: value }) : [];
  });
}

function toToolCall(item: JsonFields): ToolCall | undefined {
  if (item.type === 'FileChange') {
    return parseToolCall('apply_patch', { paths: Object.keys(asObject(item.changes)) });
  }
  if (item.type !== 'CommandExecution') return undefined;
  const workdir = asString(item.cwd)?.replace(/^file:\/\/(.*)/, (_, path: string) =>
    decodeURI(path),
  );
  return parseToolCall('exec_command', { cmd: [item.command].flat().at(-1), workdir });
}
