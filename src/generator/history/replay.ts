import { deduplicate } from '../../util/collections.js';
import type { Blueprint, Person } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { renderTicket } from '../render/docs.js';
import { renderModule } from '../render/module.js';
import { toKebabCase, formatProseList } from '../../util/text.js';
import type { RepositoryBuild } from '../traps/build.js';
import type { Draft } from '../tree/draft.js';
import { Backlog } from './backlog.js';
import { createPackageExtraction } from './moves.js';
import { INITIAL_LIB_DIRECTORY, PartialBlueprint } from './partial-blueprint.js';
import type { MergeUnit, PlannedCommit } from './planned-commit.js';
import { CommitRecorder, type CommitMetadata } from './recorder.js';
import { planBranches, type PlannedBranch, type WorkItem } from './timeline.js';

const SETUP_COMMITS: [summaries: string[], pathPattern: RegExp][] = [
  [['initial commit', 'set up the workspace'], /^[^/]+$|^\.github|package\.json$/],
  [['get an API answering', 'add the API skeleton'], /^(?!packages\/(?:web|admin|ui)\/)/],
  [['scaffold the web app', 'add an empty web app with a sidebar'], /^/],
];
const TEST_SUMMARIES = ['add tests', 'add the missing tests', 'cover the main cases'];
const BASE_UPDATE_PREFIXES = ['wire up', 'release the work on', 'switch on what is new in'];
const BRANCHES_AFTER_LAST_TICKET = 4;

export const replayBuild = (build: RepositoryBuild, random: Random): MergeUnit[] =>
  new Replay(build, random).run();

/** Rebuilds the repository one branch at a time. */
class Replay {
  readonly #blueprint: Blueprint;
  readonly #random: Random;
  readonly #recorder: CommitRecorder;
  readonly #partial: PartialBlueprint;
  readonly #backlog: Backlog;
  readonly #branches: PlannedBranch[];
  readonly #draftsByUnit: Map<string, Draft[]>;
  /** Branches per update of the base files, which are slow to render in a large repository. */
  readonly #batchSize: number;

  constructor(build: RepositoryBuild, random: Random) {
    const drafts = build.linker.drafts.filter(({ onDemand }) => !onDemand);
    this.#blueprint = build.blueprint;
    this.#random = random;
    this.#recorder = new CommitRecorder(build);
    this.#partial = new PartialBlueprint(build.blueprint);
    this.#backlog = new Backlog(build.blueprint, drafts, this.#recorder, random.for('backlog'));
    this.#branches = planBranches(build.blueprint, random.for('timeline'));
    this.#draftsByUnit = Map.groupBy(drafts, ({ unit }) => unit);
    this.#batchSize = Math.ceil(this.#branches.length / Math.max(24, 50_000 / drafts.length));
  }

  run(): MergeUnit[] {
    const branches = this.#branches;
    const count = branches.length;
    const libIndex = branches.findIndex((branch, i) => i > count / 2 || isOutsideApi(branch));
    const adminIndex = branches.findIndex(({ items }) => items[0].screen?.app === 'admin');
    this.#addSetupCommits();
    for (const [index, { author, items }] of branches.entries()) {
      if (index === count - BRANCHES_AFTER_LAST_TICKET) this.#backlog.commitRemainingItems(author);
      this.#backlog.advanceTo(index / count, author, (name) => this.#partial.hasModule(name));
      if (index === libIndex) this.#extractLibPackage();
      const commits = items.flatMap((item) => this.#replayItem(item, author, index === adminIndex));
      commits.push(...this.#createBaseUpdate(index, author));
      this.#recorder.addUnit(commits, { moduleName: items[0].module.name });
      for (const item of items) this.#addStandaloneCommits(item);
    }
    const author = this.#pickInitialAuthor();
    this.#recorder.commitRemainingFiles({ author, type: 'chore', summary: 'tidy up loose ends' });
    return this.#recorder.units;
  }

  #addSetupCommits(): void {
    let remaining = [
      ...this.#renderChangedBaseFiles(),
      ...(this.#draftsByUnit.get('base') ?? []).filter(({ roles }) => roles.includes('styles')),
    ];
    for (const [summaries, pathPattern] of SETUP_COMMITS) {
      this.#recorder.pushToMain(
        { author: this.#pickInitialAuthor(), type: 'chore', summary: this.#random.pick(summaries) },
        remaining.filter(({ path }) => pathPattern.test(path)),
      );
      remaining = remaining.filter(({ path }) => !pathPattern.test(path));
    }
  }

  #extractLibPackage(): void {
    const { layout, product } = this.#blueprint;
    if (layout.lib === INITIAL_LIB_DIRECTORY) return;
    this.#partial.useFinalLayout();
    const metadata: CommitMetadata = {
      author: this.#pickInitialAuthor(),
      type: 'refactor',
      summary: 'move the server plumbing into its own package',
      body: 'Anything else that runs on the server will want storage, errors and logging without pulling in every route. Only import paths change.',
      move: createPackageExtraction(product.slug, 'platform', `${INITIAL_LIB_DIRECTORY}/`),
    };
    this.#recorder.addUnit([this.#recorder.createCommit(metadata, this.#renderChangedBaseFiles())]);
  }

  /** Returns the item's commit and a commit for its tests, which is often empty. */
  #replayItem(item: WorkItem, author: Person, isAdminStart: boolean): PlannedCommit[] {
    const { type, summary, body, module, completedUnit, closedTicket } = item;
    const scope = item.document ? undefined : toKebabCase(module.plural);
    const drafts = completedUnit
      ? (this.#draftsByUnit.get(completedUnit) ?? []).filter((draft) => !draft.change)
      : this.#recorder.applyTraps(renderModule(module));
    const deferredTests =
      (item.feature ?? item.screen) && this.#random.chance(0.4) ? drafts.filter(isTest) : [];
    this.#partial.addItem(item);
    const metadata = { author, type, summary, body, scope, closedTicketId: closedTicket?.id };
    const commit = this.#createCommit(
      isAdminStart ? { ...metadata, ...this.#describeAdminStart(module.plural) } : metadata,
      [
        ...drafts.filter((draft) => !deferredTests.includes(draft)),
        ...(closedTicket ? [renderTicket(closedTicket)] : []),
      ],
      isAdminStart,
    );
    const tests = { author, type: 'test', summary: this.#random.pick(TEST_SUMMARIES) } as const;
    return [commit, this.#createCommit(tests, deferredTests)];
  }

  /** Commits the module's drafts that set `change`, one commit for each distinct value. */
  #addStandaloneCommits({ usableUnit = '', module: { author } }: WorkItem): void {
    const drafts = this.#draftsByUnit.get(usableUnit) ?? [];
    for (const [summary, group] of Map.groupBy(drafts, (draft) => draft.change)) {
      const type = group.every(isTest) ? 'test' : 'chore';
      if (summary) this.#recorder.addUnit([this.#createCommit({ author, type, summary }, group)]);
    }
  }

  #createCommit(metadata: CommitMetadata, drafts: Draft[], forceBaseUpdate = false): PlannedCommit {
    const citedPaths = this.#backlog.commitCitedTickets(drafts);
    const base = forceBaseUpdate || this.#batchSize === 1 ? this.#renderChangedBaseFiles() : [];
    return this.#recorder.createCommit(metadata, [...drafts, ...base], citedPaths);
  }

  #describeAdminStart(plural: string): Partial<CommitMetadata> {
    return {
      summary: `start a back-office app, with ${plural} first`,
      body: 'These screens are for other people than the main app, so they get their own. What both need moves from web to packages/ui.',
      move: createPackageExtraction(this.#blueprint.product.slug, 'ui', 'packages/web/src/'),
    };
  }

  /** Returns a commit of the changed base files if the branch at `index` is the last of a batch. */
  #createBaseUpdate(index: number, author: Person): PlannedCommit[] {
    if ((this.#branches.length - 1 - index) % this.#batchSize !== 0) return [];
    const batch = this.#branches.slice(Math.max(0, index + 1 - this.#batchSize), index + 1);
    const names = deduplicate(batch.map(({ items }) => items[0].module.plural));
    const list = formatProseList(names.length > 3 ? [...names.slice(0, 2), 'more'] : names);
    const summary = `${this.#random.pick(BASE_UPDATE_PREFIXES)} ${list}`;
    const drafts = this.#renderChangedBaseFiles();
    return [this.#recorder.createCommit({ author, type: 'chore', summary }, drafts)];
  }

  #renderChangedBaseFiles(): Draft[] {
    return this.#recorder.applyTraps(this.#partial.renderBaseFiles());
  }

  #pickInitialAuthor(): Person {
    return this.#random.pick(this.#blueprint.people.slice(0, 2));
  }
}

const isTest = ({ path }: Draft): boolean => path.includes('.test.');

const isOutsideApi = ({ items: [{ module, feature }] }: PlannedBranch): boolean =>
  module.area.package !== 'api' || feature?.job !== undefined;
