import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './consumer.js';

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];

const findMatches = (page: string, pattern: RegExp) =>
  Array.from(readFileSync(join(ROOT, page), 'utf8').matchAll(pattern), ([, text]) => text!);

export const readCodeBlocks = (page: string, language: string) =>
  findMatches(page, new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'));

export const readCommands = (page: string) =>
  readCodeBlocks(page, 'sh')
    .flatMap((code) => code.replaceAll('\\\n', '').split(/\n| && /))
    .filter(Boolean);

/** The commands that a page names in the middle of a sentence or table. */
export const readInlineCommands = (page: string) =>
  findMatches(page, /`((?:(?:npx )?trapbed|npm run) [^`\n]+)`/g);

export const isTrapbed = (command: string) => /^(npx )?trapbed /.test(command);
