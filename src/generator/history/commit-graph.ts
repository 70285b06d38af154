import type { Person, Product } from '../plan/blueprint.js';
import { Random } from '../plan/random.js';
import type { Commit, CommitChanges } from '../../testbed/commit.js';
import type { Calendar } from './dates.js';
import { formatBranchName, formatCommitMessage, formatSubject } from './message.js';
import type { MergeUnit, PlannedCommit } from './planned-commit.js';

const GITHUB_COMMITTER = { name: 'GitHub', email: 'noreply@github.com' };
const MAX_BRANCH_WORKDAYS = 4;
const MIN_WORKDAYS_BETWEEN_RELEASES = 12;

/** Converts scheduled merge units to commits on main and on the branches that main merges. */
export class CommitGraph {
  readonly commits: Commit[] = [];
  readonly #product: Product;
  readonly #calendar: Calendar;
  readonly #random: Random;
  /** The tip of main after each merge unit. */
  readonly #tips: { commitIndex: number; workday: number; author: Person }[] = [];
  /** By path or module name: the index in `#tips` of its last change. */
  readonly #lastTipIndexes = new Map<string, number>();
  readonly #openPullNumbers: number[] = [];
  #pullCount = 0;
  #release = { minor: 0, patch: 0, workday: 0 };

  constructor(product: Product, calendar: Calendar, random: Random) {
    this.#product = product;
    this.#calendar = calendar;
    this.#random = random;
  }

  merge(unit: MergeUnit): void {
    const { commits, moduleName, workday } = unit;
    const files: CommitChanges = new Map(commits.flatMap((commit) => [...commit.files]));
    const commit = this.#createMainCommit(unit, files);
    const commitIndex = this.#addCommit({ ...commit, tag: this.#allocateReleaseTag(unit) });
    for (const path of files.keys()) this.#lastTipIndexes.set(path, this.#tips.length);
    if (moduleName) this.#lastTipIndexes.set(moduleName, this.#tips.length);
    this.#tips.push({ commitIndex, workday, author: commits[0].author });
  }

  /** Returns a direct commit, a squashed single-commit pull request, or a merge commit. */
  #createMainCommit(unit: MergeUnit, files: CommitChanges): Commit {
    const { commits, isDirectPush, workday } = unit;
    const [first] = commits;
    const parents = this.#tips.slice(-1).map(({ commitIndex }) => commitIndex);
    if (isDirectPush) return this.#toCommit(first, workday, parents);

    const pullNumber = this.#allocatePullNumber();
    const squashProbability = 0.4 + new Random(first.author.name).next() * 0.6;
    if (commits.length === 1 && this.#random.chance(squashProbability)) {
      const commit = this.#toCommit(first, workday, parents);
      const message = commit.message.replace(/$/m, ` (#${pullNumber})`);
      return { ...commit, message, committer: { ...commit.author, ...GITHUB_COMMITTER } };
    }

    const reviewer = this.#random.pick(this.#tips.slice(-12)).author;
    const mergedBy = this.#random.chance(0.6) ? first.author : reviewer;
    const author = this.#calendar.createSignature(mergedBy, workday);
    const branch = `${this.#product.slug}/${formatBranchName(first)}`;
    return {
      author,
      committer: { ...author, ...GITHUB_COMMITTER },
      message: `Merge pull request #${pullNumber} from ${branch}\n\n${formatSubject(first)}`,
      parents: [...parents, this.#addBranch(unit, files)],
      files,
    };
  }

  /**
   * Returns the index of the branch's last commit. A branch starts after its dependencies are on
   * main, and is rebased if main then changes one of its files, so no merge has a conflict.
   */
  #addBranch({ commits, moduleName = '', workday }: MergeUnit, files: CommitChanges): number {
    const random = this.#random;
    const dependencies = commits.flatMap((commit) => commit.dependencies ?? []);
    const duration = Math.min(MAX_BRANCH_WORKDAYS, 0.1 + random.next() * 1.6 * commits.length);
    const earliestStart = this.#findLastChange([moduleName, ...dependencies]).workday;
    const start = Math.max(workday - duration, earliestStart);
    const interval = (workday - start) / commits.length;
    const authorDays = commits.map((_, index) => start + (index + random.next() * 0.7) * interval);

    const [firstDay = start] = authorDays;
    const conflict = this.#findLastChange([...files.keys()]);
    const isRebased = conflict.workday > firstDay;
    const base = isRebased ? conflict : this.#tips.findLast((tip) => tip.workday <= firstDay);
    const rebaseDay = isRebased
      ? conflict.workday + random.next() * (workday - conflict.workday)
      : 0;
    return commits.reduce((parent, commit, index) => {
      const day = authorDays[index] ?? workday;
      const committer = this.#calendar.createSignature(commit.author, Math.max(day, rebaseDay));
      return this.#addCommit({ ...this.#toCommit(commit, day, [parent]), committer });
    }, base?.commitIndex ?? 0);
  }

  /** Numbers mostly increase. Some are used late, and some are skipped as if never merged. */
  #allocatePullNumber(): number {
    if (this.#random.chance(0.25)) this.#openPullNumbers.push(++this.#pullCount);
    if (this.#openPullNumbers.length > 2) this.#openPullNumbers.shift();
    return (this.#random.chance(0.3) && this.#openPullNumbers.pop()) || ++this.#pullCount;
  }

  #findLastChange(keys: readonly string[]): { commitIndex: number; workday: number } {
    const index = keys.reduce((max, key) => Math.max(max, this.#lastTipIndexes.get(key) ?? 0), 0);
    return this.#tips[index] ?? { commitIndex: 0, workday: 0 };
  }

  #toCommit(commit: PlannedCommit, workday: number, parents: number[]): Commit {
    const author = this.#calendar.createSignature(commit.author, workday);
    const message = formatCommitMessage(commit);
    return { author, committer: author, message, parents, files: commit.files };
  }

  /** Tags a minor release every few weeks, and a patch release for a fix within two workdays. */
  #allocateReleaseTag({ commits, isDirectPush, workday }: MergeUnit): string | undefined {
    const [{ type }] = commits;
    const { minor, patch } = this.#release;
    const age = workday - this.#release.workday;
    if (minor > 0 && type === 'fix' && age < 2 && patch === 0) this.#release.patch = 1;
    else if (!isDirectPush && age > MIN_WORKDAYS_BETWEEN_RELEASES && this.#random.chance(0.3)) {
      this.#release = { minor: minor + 1, patch: 0, workday };
    } else return undefined;
    return `v0.${this.#release.minor}.${this.#release.patch}`;
  }

  #addCommit(commit: Commit): number {
    return this.commits.push(commit) - 1;
  }
}
