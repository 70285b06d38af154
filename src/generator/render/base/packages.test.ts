import { expect, test } from 'vitest';
import { generateTestbed } from '../../../index.js';

const PACKAGE_IMPORT = /^(?:import.*|\} from) '((?:@[\w-]+\/)?[\w-]+)[/']/gm;

test.each([
  { scale: 'small', seed: 1 },
  { scale: 'medium', seed: 2 },
  { scale: 'large', domain: 'logistics', seed: 3 },
  { scale: 900, domain: 'clinic', seed: 8 },
] as const)('each manifest lists just what its package imports: %j', async (options) => {
  const { files } = await generateTestbed(options);
  const tools = Object.keys(JSON.parse(files.get('package.json')!).devDependencies);
  const manifests = [...files].filter(([path]) => path.endsWith('/package.json'));

  expect(manifests.length).toBeGreaterThanOrEqual(3);
  for (const [manifest, json] of manifests) {
    const imported = [...files]
      .filter(([path]) => path.startsWith(manifest.replace('package.json', '')))
      .flatMap(([, text]) => Array.from(text.matchAll(PACKAGE_IMPORT), ([, name]) => name!))
      .filter((name) => !tools.includes(name));

    expect(Object.keys(JSON.parse(json).dependencies ?? {}), manifest).toEqual(
      [...new Set(imported)].sort(),
    );
  }
});
