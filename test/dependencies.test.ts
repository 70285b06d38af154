import { expect, test } from 'vitest';
import lockfile from '../package-lock.json' with { type: 'json' };

test('no runtime dependency has an install script, which makes `pnpm add` fail', () => {
  const scripted = Object.entries(lockfile.packages).filter(([, entry]) => entry.hasInstallScript);

  expect(scripted.map(([path]) => path)).toContain('node_modules/pnpm');
  expect(scripted.filter(([, entry]) => !entry.dev && !entry.devOptional && !entry.peer)).toEqual(
    [],
  );
});
