// What the tests run in a process of its own, in order to kill it or to measure it.
const [task, path = '', options = '{}'] = process.argv.slice(2);

if (task === 'run') {
  const { runExperiment } = await import('../../src/experiment/run/experiment.js');
  const { tinyTestbed } = await import('../tiny-testbed.js');
  await runExperiment({ ...tinyTestbed, dir: path }, JSON.parse(options));
} else {
  const { readTranscript } = await import('../../src/grading/transcript/read.js');
  const { tool_calls } = await readTranscript(path);
  console.log(JSON.stringify({ tool_calls, megabytes: process.resourceUsage().maxRSS / 1024 }));
}
