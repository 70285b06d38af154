import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { WorkError } from '../util/errors.js';

export const PNPM_VERSION: string = manifest.optionalDependencies['@pnpm/exe.linux-x64'];

/** Node's own `localStorage` hides happy-dom's in the testbeds that trapbed 0.1 generated. */
export const NODE_OPTIONS = '--no-experimental-webstorage';

// By default pnpm reinstalls before each script, and downloads the version that package.json pins.
const LAUNCHER = `#!/bin/sh
export pnpm_config_verify_deps_before_run=false pnpm_config_pm_on_fail=ignore
export NODE_OPTIONS="${NODE_OPTIONS} $NODE_OPTIONS"
exec "\${0%/*}/lib/pnpm" "$@"
`;

/** Copies pnpm into `directory` for use on the PATH. The original's path would reveal trapbed. */
export async function writePnpm(directory: string): Promise<void> {
  const binary = findBinary();
  if (!binary) {
    throw new WorkError(
      `pnpm's binary for ${process.platform}-${process.arch} is missing. Install trapbed with its optional dependencies.`,
    );
  }
  await mkdir(join(directory, 'lib'), { recursive: true });
  await copyFile(binary, join(directory, 'lib/pnpm'));
  await writeFile(join(directory, 'pnpm'), LAUNCHER, { mode: 0o755 });
  await writeFile(join(directory, 'pnpx'), '#!/bin/sh\nexec "${0%/*}/pnpm" dlx "$@"\n', {
    mode: 0o755,
  });
}

/** trapbed depends on pnpm's binaries alone: its main package has an install script, which pnpm refuses. */
function findBinary(): string | undefined {
  const name = `@pnpm/exe.${process.platform}-${process.arch}`;
  const directories = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const candidates = directories.flatMap((dir) =>
    [name, `${name}-musl`].map((id) => join(dir, id, 'pnpm')),
  );
  return candidates.find((path) => existsSync(path));
}
