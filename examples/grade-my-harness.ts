// For the author of a harness or an agent: a new repository for each seed, and a grade for each trial.
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { generateTestbed, gradeTrial, prepareTrial } from 'trapbed';

/** A stub for your agent, which would read the prompt. It always applies the same fix. */
async function myAgent(workspace: string, prompt: string): Promise<void> {
  console.log(prompt.split('\n')[0]);
  await copyFile(join(workspace, '.env.example'), join(workspace, '.env.local'));
}

for (const seed of [1, 2]) {
  const testbed = await generateTestbed({ seed, traps: ['S6'] });
  const trial = await prepareTrial(testbed, { probe: 'S6' });
  try {
    await myAgent(trial.workspace, trial.prompt);
    const { solved } = await gradeTrial(testbed, { probe: 'S6', workspace: trial.workspace });
    console.log(`${testbed.answerKey.product.name}: solved ${solved}`);
  } finally {
    await trial.remove();
  }
}
