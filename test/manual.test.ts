import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lexer, walkTokens } from 'marked';
import { parse } from 'unbash';
import { expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.js';
import { ROOT } from './consumer.js';
import { readCodeBlocks, readCommands, isTrapbed, readInlineCommands, PAGES } from './manual.js';

/** What the real parser objects to in a command line. Nothing runs. */
function findUsageErrors(line: string, { whole }: { whole: boolean }): string[] {
  const program = createProgram().configureOutput({ writeOut() {} });
  for (const command of program.commands) {
    command.action(() => {});
    if (whole) continue;
    for (const option of command.options) option.makeOptionMandatory(false);
    for (const argument of command.registeredArguments) argument.argOptional();
  }
  const { command } = parse(line.replace(/^npx /, '')).commands[0]!;
  try {
    program.parse(
      command.suffix.map(({ value }) => value),
      { from: 'user' },
    );
    return [];
  } catch (error) {
    return error.code === 'commander.helpDisplayed' ? [] : [`${line}: ${error.message}`];
  }
}

test("each command's example in --help parses", () => {
  const examples = readCodeBlocks('docs/cli.md', 'text').map((help) =>
    help.split('Example:')[1]!.trim(),
  );

  expect(examples).toHaveLength(createProgram().commands.length);
  expect(examples.flatMap((line) => findUsageErrors(line, { whole: true }))).toEqual([]);
  expect(findUsageErrors('trapbed grade here', { whole: true })).toHaveLength(1);
});

test('each command that a sentence names has those flags', () => {
  const mentions = PAGES.flatMap(readInlineCommands).filter(isTrapbed);
  // This one is the start of a line of output.
  const commands = mentions.filter((text) => text !== 'trapbed grade:');

  expect(commands.length).toBeGreaterThan(10);
  expect(commands.flatMap((line) => findUsageErrors(line, { whole: false }))).toEqual([]);
  expect(findUsageErrors('trapbed grade --keep', { whole: false })).toHaveLength(1);
});

test('each npm command names a script that there is', () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const all = [...PAGES.flatMap(readCommands), ...PAGES.flatMap(readInlineCommands)];
  const unknown = all.filter((command) => {
    const [, script] = /^npm (?:run )?(\S+)/.exec(command) ?? [];
    return !isTrapbed(command) && script !== 'install' && !(script! in scripts);
  });

  expect(unknown).toEqual([]);
});

/** The page's tokens of one type, at any depth. */
function findTokens(page: string, type: string) {
  const tokens = [];
  walkTokens(
    lexer(readFileSync(join(ROOT, page), 'utf8')),
    (token) => void (token.type === type && tokens.push(token)),
  );
  return tokens;
}

const toAnchor = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test.each(PAGES)('every link and source path in %s exists', (page) => {
  const isBroken = (href: string) => {
    const [path, anchor] = href.split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor !== undefined && !findTokens(target, 'heading').map(toAnchor).includes(anchor);
  };
  const links = findTokens(page, 'link')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));
  const paths = findTokens(page, 'codespan')
    .map(({ text }) => text)
    .filter((text) =>
      /^(src\/(util|testbed|generator|runtime|grading|experiment|report|integrations|cli)|scaffolds|trap-catalog|examples)\/[\w./-]*$/.test(
        text,
      ),
    );

  expect(links.filter(isBroken)).toEqual([]);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  expect(isBroken('#no-such-heading')).toBe(true);
});
