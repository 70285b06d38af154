import { expect, test } from 'vitest';
import { runCli } from '../../test/cli.js';

const INTRODUCTION = `# CLI reference

With \`--json\`, a command prints one JSON document on stdout and nothing else; on failure that is \`{ "error": "…" }\`. Progress goes to stderr.

| Exit | Means |
| --- | --- |
| 0 | Done. A graded failure is a result, so it is 0 too. |
| 1 | A proof, a comparison or the work failed. |
| 2 | Bad usage or input. |
| 130 | Interrupted. |
`;

test("each command's help has --json and an example, and matches docs/cli.md", async () => {
  const { stdout } = await runCli(['--help']);
  const listed = stdout.split('Commands:')[1]!.matchAll(/^ {2}(?!help|trapbed)(\w+)/gm);
  const names = Array.from(listed, ([, name]) => name!);
  const helps = await Promise.all(
    names.map(async (name) => (await runCli([name, '--help'])).stdout),
  );

  const required = 'generate list verify prepare grade transcript doctor run report export demo';
  expect(names).toEqual(expect.arrayContaining(required.split(' ')));
  helps.forEach((help, index) => {
    expect(help).toContain(`Example:\n  trapbed ${names[index]}`);
    expect(help).toContain('--json');
  });
  const sections = helps.map(
    (help, index) => `## ${names[index]}\n\n\`\`\`text\n${help}\n\`\`\`\n`,
  );
  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot('../../docs/cli.md');
});
