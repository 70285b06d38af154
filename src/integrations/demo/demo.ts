import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { WorkError } from '../../util/errors.js';
import { generateTestbed } from '../../generator/generate.js';
import type { TrapId } from '../../generator/names.js';
import type { ProgressOptions } from '../../util/progress.js';
import { writeReport } from '../../report/report.js';
import { writeTour } from '../../report/tour/tour.js';
import { findSandbox } from '../../runtime/sandbox/index.js';
import { ensureControls } from '../../experiment/run/preflight.js';
import { runChapter, type Chapter } from './chapter.js';

/** For `runDemo`. */
export interface DemoOptions extends ProgressOptions {
  /** Show only this trap. */
  trap?: TrapId;
  /** The parent of each run's directory: `demo-1`, `demo-2` and so on. Default: `generated`. */
  out?: string;
  /** Called as each trap's trials are graded. */
  onChapter?: (chapter: Chapter) => void;
}

/** The result of `runDemo`. */
export interface Demo {
  /** The agent is a script; no model runs. */
  scripted: true;
  /** False where no sandbox is installed. */
  sandboxed: boolean;
  dir: string;
  chapters: Chapter[];
  report: string;
  tour: string;
}

/** Runs a scripted agent on each trap of a small testbed, with and without help, and reports. */
export async function runDemo(options: DemoOptions = {}): Promise<Demo> {
  const { trap, out = 'generated', onChapter, ...progress } = options;
  const { signal } = progress;
  const traps = trap === undefined ? undefined : [trap];
  const generated = await generateTestbed({ traps, ...progress });
  const testbed = await generated.write(findUnusedDir(out), progress);
  const { product, fileCount, probes } = testbed.answerKey;
  const message = `Generated ${product.name}, ${fileCount} files, in ${testbed.dir}`;
  progress.onProgress?.({ message });
  const sandboxed = await hasSandbox(progress);
  const jobs = probes.map((probe) => ({ testbed, probe }));
  await ensureControls(jobs, { ...progress, sandbox: sandboxed });

  const chapters: Chapter[] = [];
  for (const probe of probes) {
    const chapter = await runChapter(testbed, probe, { sandbox: sandboxed, signal });
    chapters.push(chapter);
    onChapter?.(chapter);
  }
  const [report = ''] = (await writeReport(testbed, { signal })).written;
  const tour = (await writeTour(testbed)).path;
  return { scripted: true, sandboxed, dir: testbed.dir, chapters, report, tour };
}

// Never reuses an earlier demo's directory, which may now contain real results.
function findUnusedDir(parent: string, index = 1): string {
  const dir = resolve(parent, `demo-${index}`);
  return existsSync(dir) ? findUnusedDir(parent, index + 1) : dir;
}

async function hasSandbox({ onProgress }: ProgressOptions): Promise<boolean> {
  try {
    await findSandbox();
    return true;
  } catch (error) {
    if (!(error instanceof WorkError)) throw error;
    onProgress?.({
      message:
        "No sandbox works here, so the demo continues without one: it runs only trapbed's own scripts.",
    });
    return false;
  }
}
