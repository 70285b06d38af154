import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FIXTURE_DIRECTORY = join(
  import.meta.dirname,
  '../../src/grading/transcript/fixtures/recorded',
);
const MAX_STRING_LENGTH = 600;
// Only the events that list a CLI's tools are longer.
const MAX_EVENT_LENGTH = 6000;

/** With RECORD=1, saves `file` as a fixture, without host paths and the CLI's long prompts. */
export function recordFixture(name: string, file: string, root: string): void {
  if (!process.env.RECORD) return;
  const lines = readFileSync(file, 'utf8')
    .replaceAll(root, '/home/dev')
    .replaceAll(root.replaceAll('/', '-'), '-home-dev')
    .split('\n')
    .map((line) =>
      line.startsWith('{') ? JSON.stringify(JSON.parse(line), removeLongStrings) : line,
    )
    .filter((line) => line.length < MAX_EVENT_LENGTH);
  mkdirSync(FIXTURE_DIRECTORY, { recursive: true });
  writeFileSync(join(FIXTURE_DIRECTORY, `${name}.jsonl`), lines.join('\n'));
}

function removeLongStrings(_key: string, value: unknown): unknown {
  return typeof value === 'string' && value.length > MAX_STRING_LENGTH
    ? '[long text removed]'
    : value;
}
