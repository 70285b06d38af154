import type { StoredTestbed, Testbed } from './testbed.js';
import { type TestbedContents, writeTestbed } from './write.js';

export function createTestbed(contents: TestbedContents): Testbed {
  return {
    files: contents.files,
    answerKey: contents.answerKey,
    get kit() {
      return contents.kit();
    },
    write: async (dir, options = {}) =>
      createStoredTestbed(contents, await writeTestbed(contents, dir, options)),
  };
}

export function createStoredTestbed(contents: TestbedContents, dir: string): StoredTestbed {
  return Object.assign(createTestbed(contents), { dir });
}
