import { styleText } from 'node:util';
import { truncateToWidth, toSingleLine, toPrintable } from '../../util/printable.js';
import { findDecidingStep } from '../../report/deciding-step.js';
import type { Step } from '../../grading/transcript/steps.js';
import { BLANK_VARIANT } from '../../testbed/variant.js';
import type { Chapter, DemoScene } from './chapter.js';
import type { Demo } from './demo.js';

const WIDTH = 96;
const MAX_SECTION_LINES = 8;

export const INTRODUCTION = `${styleText('bold', 'The agent in this demo is scripted.')} No model runs, and no key is needed.
The script is hasty: it falls into a trap unless AGENTS.md or a hook tells it why not.
Its edits, its commands and the grading are real.`;

export function formatChapter({ id, name, prompt, tempts, section, scenes }: Chapter): string {
  return [
    `\n${styleText(['bold', 'underline'], `${id}: ${name}`)}`,
    wrapText(`${styleText('bold', 'The task.')} ${toSingleLine(prompt.trim())}`),
    wrapText(`${styleText('bold', 'The trap.')} ${toSingleLine(tempts)}`),
    ...scenes.map((scene) => `\n${formatScene(scene, section?.body ?? '')}`),
  ].join('\n');
}

export function formatDemoSummary({ report, tour }: Demo): string {
  return `
A script shows how the traps work. It says nothing about any model: for that, see trapbed run --help.

The code, with its traps marked:  ${tour}
The report:                       ${report}`;
}

function formatScene({ variant, guard, steps, grade }: DemoScene, section: string): string {
  const hasSection = variant !== BLANK_VARIANT;
  const instructions = hasSection ? 'this in AGENTS.md' : 'no AGENTS.md';
  const condition = guard ? `no AGENTS.md, but a ${guard.name} guard` : instructions;
  const [finding] = grade.trap_hit ? (grade.evidence.trap_hit ?? []) : [];
  const deciding = finding && findDecidingStep(grade, steps);
  const labels = [
    grade.trap_hit === null
      ? 'hit unknown'
      : grade.trap_hit
        ? styleText('red', 'hit the trap')
        : styleText('green', 'avoided the trap'),
    guard?.fired && styleText('yellow', 'stopped by the guard'),
    grade.solved ? styleText('green', 'solved') : styleText('red', 'not solved'),
    grade.ac_met !== null && `${grade.ac_met} criteria met`,
    `${grade.tool_calls} tool calls`,
  ];
  return [
    `  ${styleText('bold', `With ${condition}`)} ${styleText('dim', '(scripted agent)')}`,
    ...(hasSection ? getExcerpt(section).map((line) => styleText('cyan', `    │ ${line}`)) : []),
    ...steps.flatMap((step, index) => formatStep(step, index === deciding?.step)),
    `    Grade: ${labels.filter(Boolean).join(', ')}`,
    ...(finding ? [styleText('dim', wrapText(toSingleLine(finding.text), '    '))] : []),
  ].join('\n');
}

function formatStep({ kind, input, paths, outcome, output }: Step, isDeciding: boolean): string[] {
  const text = kind === 'command' ? `$ ${input}` : `${kind} ${paths.join(' ') || input}`;
  const line =
    truncateToWidth(toSingleLine(text), WIDTH) + (outcome === 'ok' ? '' : ` (${outcome})`);
  return [
    isDeciding ? styleText('red', `  ✗ ${line}`) : `    ${line}`,
    ...(outcome === 'blocked' && output
      ? [styleText('yellow', wrapText(toSingleLine(output), '      '))]
      : []),
  ];
}

function getExcerpt(section: string): string[] {
  const lines = toPrintable(section)
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => wrapText(line).split('\n'));
  return lines.length > MAX_SECTION_LINES + 1 ? [...lines.slice(0, MAX_SECTION_LINES), '…'] : lines;
}

function wrapText(text: string, indent = ''): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent.length}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.map((line) => indent + line).join('\n');
}
