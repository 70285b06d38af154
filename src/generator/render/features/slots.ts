import { indentLines } from '../../../util/text.js';
import { splitBlocks } from '../templates.js';

const SLOT = /\n( *)<<(\w+)>>(;?)$|<<(\w+)>>/gm;

/**
 * Collects the `--- name` blocks of a feature's templates. Blocks with the same name are
 * concatenated in order, into a file or into the slot `<<name>>` of another block.
 */
export class TemplateBlocks {
  readonly #parts = new Map<string, string[]>();

  add(rendered: string): void {
    for (const [name, text] of splitBlocks(rendered)) this.#parts.getOrInsert(name, []).push(text);
  }

  renderFile(names: readonly string[]): string {
    return this.#fillSlots(names.flatMap((name) => this.#getParts(name)).join('\n\n'));
  }

  #getParts(name: string): string[] {
    return this.#parts.get(name) ?? [];
  }

  #fillSlots(text: string): string {
    return `\n${text}`
      .replace(SLOT, (_, indent: string, block: string, end: string, inline?: string) => {
        if (inline) return this.#getParts(inline).join(', ');
        const parts = this.#getParts(block);
        if (parts.length === 0) return end;
        const isSpaced = indent === '' || parts.some((part) => /\n[^]*^\}\)?;?$/m.test(part));
        const body = this.#fillSlots(parts.join(isSpaced ? '\n\n' : '\n'));
        return `\n${indentLines(body, indent)}${end}`;
      })
      .slice(1);
  }
}
