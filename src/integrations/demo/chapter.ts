import picomatch from 'picomatch';
import { WorkError } from '../../util/errors.js';
import type { AnswerKey, KeyProbe, Section } from '../../testbed/key.js';
import type { Grade } from '../../grading/grade/metrics.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import type { TrialRecord } from '../../experiment/results/record.js';
import { readTrialDetails } from '../../experiment/results/store.js';
import { runExperiment } from '../../experiment/run/experiment.js';
import type { ExperimentOptions } from '../../experiment/run/settings.js';
import type { Step } from '../../grading/transcript/steps.js';
import { BLANK_VARIANT } from '../../testbed/variant.js';

/** One trial of the scripted hasty agent. */
export interface DemoScene {
  variant: string;
  guard: TrialRecord['guard'];
  steps: Step[];
  grade: Grade;
}

/** One trap's task and its trials: with no instructions, with its section, and with a guard. */
export interface Chapter {
  id: string;
  name: string;
  prompt: string;
  tempts: string;
  section: Section | null;
  scenes: DemoScene[];
}

export async function runChapter(
  testbed: StoredTestbed,
  probe: KeyProbe,
  options: Pick<ExperimentOptions, 'sandbox' | 'signal'>,
): Promise<Chapter> {
  const key = testbed.answerKey;
  const { id, name, prompt } = probe;
  const concurrency = options.sandbox ? 2 : 1;
  const runScenes = async (conditions: ExperimentOptions): Promise<DemoScene[]> => {
    const common = { agent: 'hasty', probes: id, repetitions: 1, concurrency, loadCheck: false };
    const { records } = await runExperiment(testbed, { ...common, ...options, ...conditions });
    return Promise.all(records.map((record) => readScene(testbed.dir, record)));
  };
  const scenes = await runScenes({ variants: [BLANK_VARIANT, id] });
  if (isHookApplicable(key, probe))
    scenes.push(...(await runScenes({ variants: BLANK_VARIANT, guards: 'hook' })));
  return {
    id,
    name,
    prompt,
    tempts: key.traps.find((trap) => trap.id === id)?.tempts ?? '',
    section: key.sections.find((section) => section.id === id) ?? null,
    scenes,
  };
}

/** The hook protects generated files, so it applies only if editing one is a trap hit. */
function isHookApplicable({ generated }: AnswerKey, { hits }: KeyProbe): boolean {
  const edited = hits.flatMap(({ when }) =>
    when.flatMap((signal) => (signal.kind === 'edited' ? signal.paths : [])),
  );
  return generated.some(({ path }) => picomatch.isMatch(path, edited));
}

async function readScene(dir: string, record: TrialRecord): Promise<DemoScene> {
  const { id, probe, variant, guard, grade, error } = record;
  if (!grade) throw new WorkError(`The demo's trial of ${probe} under ${variant} failed: ${error}`);
  return { variant, guard, grade, steps: (await readTrialDetails(dir, id)).steps };
}
