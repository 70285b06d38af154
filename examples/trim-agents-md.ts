// For a team with a long AGENTS.md: omit one section at a time, and measure which ones matter.
// The agent is scripted, so this needs no API key. To measure a model, use `agent: 'claude'`
// with your cheapest model and at least ten repetitions.
import { generateTestbed, runExperiment, writeReport } from 'trapbed';

const dir = 'generated/trim';
await generateTestbed({ traps: ['S3'], outDir: dir });
await runExperiment(dir, {
  agent: 'hasty',
  ablate: `${import.meta.dirname}/our-agents.md`,
  repetitions: 1,
});

const { advice, written } = await writeReport(dir);
for (const { topic, action, reason } of advice) console.log(`${topic.id}: ${action}. ${reason}`);
console.log(`The whole report is in ${written[0]}`);
