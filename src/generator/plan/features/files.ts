import type { Module } from '../blueprint.js';
import { getPackageRandom, getModuleStyle } from '../style.js';
import type { FileLayout } from './kind.js';

/** One file for the steps and one for the job. */
export const planJobFiles = (steps: string, main: string): FileLayout => ({
  [steps]: ['code'],
  [main]: ['main'],
});

/** One file for the steps, and one for the main function and its routes. */
export const planEndpointFiles = (steps: string, main: string): FileLayout => ({
  [steps]: ['code'],
  [main]: ['main', 'routes'],
});

/** The file layout of a report with filters, which is constant per package. */
export function planReportFiles(module: Module, steps: string, main: string): FileLayout {
  const { routes } = getModuleStyle(module).files;
  return getPackageRandom(module)
    .for('reports')
    .pick<FileLayout>([
      { [steps]: ['code'], [main]: ['filter', 'main', 'routes'] },
      { [main]: ['code', 'main'], [routes]: ['filter', 'routes'] },
    ]);
}
