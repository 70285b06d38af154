// A vitest reporter. It runs in vitest's main process, which loads no code under test.
import { rmSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';

const reportUrl = new URL('report.json', import.meta.url);
const serializeError = ({ name, message }) => ({
  name: String(name),
  message: String(message).slice(0, 300),
});

export default class Reporter {
  onTestRunEnd(modules, unhandled) {
    const files = modules.map((module) => ({
      path: relative(process.cwd(), module.moduleId),
      errors: [module, ...module.children.allSuites()]
        .flatMap((suite) => suite.errors())
        .map(serializeError),
      tests: [...module.children.allTests()].map((test) => ({
        title: test.name,
        fullTitle: test.fullName,
        state: test.options.fails ? 'skipped' : test.result().state,
        errors: (test.result().errors ?? []).map(serializeError),
      })),
    }));
    rmSync(reportUrl, { force: true, recursive: true });
    writeFileSync(reportUrl, JSON.stringify({ files, errors: unhandled.map(serializeError) }));
    // A test can write a report and kill this process, but it cannot choose its exit code.
    process.exit(42);
  }
}
