import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

export const ROOT = resolve(import.meta.dirname, '..');

/** An empty project outside the checkout, with the packed trapbed installed and the examples beside it. */
export async function createConsumerProject() {
  const dir = mkdtempSync(join(tmpdir(), 'consumer-'));
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    PATH: `${dir}/node_modules/.bin:${process.env.PATH}`,
  };
  const sh = (command: string, options = {}) =>
    execa(command, { shell: true, cwd: dir, env, all: true, ...options });

  await execa('npx', ['tsc', '-p', 'tsconfig.build.json'], { cwd: ROOT });
  const packed = await execa(
    'npm',
    ['pack', '--ignore-scripts', '--json', '--pack-destination', dir],
    { cwd: ROOT },
  );
  const tarball = join(
    dir,
    JSON.parse(packed.stdout.slice(packed.stdout.indexOf('[')))[0].filename,
  );
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }');
  await sh(`npm install --prefer-offline ${tarball} typescript@7 @types/node@26 vitest@5`);
  cpSync(join(ROOT, 'examples'), join(dir, 'examples'), { recursive: true });

  const typecheck = (files: string) =>
    sh(
      `tsc --noEmit --strict --skipLibCheck --module nodenext --types node --target es2025 --lib esnext ${files}`,
      { reject: false },
    );
  return {
    dir,
    tarball,
    sh,
    typecheck,
    remove: () => rmSync(dir, { recursive: true, force: true }),
  };
}
