import { lexer, type Token } from 'marked';
import { InputError } from '../../util/errors.js';
import { formatVariant, type Variant } from '../../testbed/variant.js';

const FRONT_MATTER = /^---[ \t]*\n[\s\S]*?\n---[ \t]*\n/;

/** Returns one variant per section, with that section removed. A single title is not a section. */
export function ablateVariant(variant: Variant): Variant[] {
  const text = formatVariant(variant);
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const blocks = lexer(text.slice(frontMatter.length));
  const level = getSectionLevel(blocks);
  if (level === undefined) {
    throw new InputError(`${variant.name} has no Markdown headings, so it cannot be ablated.`);
  }
  const usedSlugs = new Set<string>();
  return blocks.flatMap((block, start) => {
    if (block.type !== 'heading' || block.depth !== level) return [];
    const end = blocks.findIndex((other, index) => index > start && getDepth(other) <= level);
    const kept = blocks.filter((_, index) => index < start || (end !== -1 && index >= end));
    return {
      name: `${variant.name}-no-${createUniqueSlug(String(block.text), usedSlugs)}`,
      files: { 'AGENTS.md': frontMatter + kept.map(({ raw }) => raw).join('') },
    };
  });
}

const getDepth = (block: Token): number => (block.type === 'heading' ? block.depth : Infinity);

function getSectionLevel(blocks: Token[]): number | undefined {
  const [first, ...rest] = blocks.map(getDepth).filter(Number.isFinite);
  if (first === undefined || rest.length === 0) return first;
  return Math.min(...rest);
}

function createUniqueSlug(heading: string, usedSlugs: Set<string>): string {
  const base = (heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['section']).join('-');
  let slug = base;
  for (let count = 2; usedSlugs.has(slug); count++) slug = `${base}-${count}`;
  usedSlugs.add(slug);
  return slug;
}
