import { styleText } from 'node:util';
import type { Command } from 'commander';
import { listCatalog, type CatalogEntry } from '../../integrations/catalog.js';
import { registerAction } from '../action.js';
import { CONFIG_FLAG, loadConfig } from '../config.js';

export default function registerList(program: Command): void {
  const command = program
    .command('list')
    .description('show the traps, domains, scales, variants, guards and agents')
    .option(...CONFIG_FLAG);

  registerAction<{ config?: string }>(command, 'trapbed list --json', async (_, { config }) => {
    const catalog = listCatalog(await loadConfig(config));
    return { json: catalog, text: Object.entries(catalog).map(formatGroup).join('\n\n') };
  });
}

function formatGroup([name, items]: [string, CatalogEntry[]]): string {
  const heading = name.replace(/[A-Z]/, ' $&').toUpperCase();
  const width = Math.max(...items.map(({ id }) => id.length));
  const lines = items.map(({ id, summary }) => `  ${id.padEnd(width)}  ${summary}`);
  return [styleText('bold', heading), ...lines].join('\n');
}
