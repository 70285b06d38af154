import type {
  Blueprint,
  Document,
  Feature,
  Module,
  Person,
  Screen,
  Ticket,
} from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { describeDocument, writeEndpointsBody, writeScreenBody } from './descriptions.js';
import { planModuleStages, type ModuleStage } from './module-stages.js';

/** The change that one commit makes to the blueprint. */
export interface WorkItem extends ModuleStage {
  /** The `Draft.unit` that this item completes. The commit has that unit's final drafts. */
  completedUnit?: string;
  /** The module's `Draft.unit`, on its last stage that is not deferred. */
  usableUnit?: string;
  feature?: Feature;
  screen?: Screen;
  document?: Document;
  closedTicket?: Ticket;
}

export interface PlannedBranch {
  /** The sort key. The first branch of `blueprint.modules[i]` has position `i`. */
  position: number;
  author: Person;
  items: [WorkItem, ...WorkItem[]];
}

/** Scales the distance, in positions, between a module's deferred stages. */
const MAX_DEFERRAL = 14;

/** Splits the blueprint into branches in merge order, interleaving work on several modules. */
export function planBranches(blueprint: Blueprint, random: Random): PlannedBranch[] {
  const { modules, areas, features, screens, documents } = blueprint;
  const doneTickets = blueprint.tickets.filter(({ status }) => status === 'done');
  const ticketsByModule = Map.groupBy(doneTickets, ({ module }) => module);
  const findTicket = ({ name }: Module, changeKey = ''): Ticket | undefined =>
    ticketsByModule.get(name)?.findLast((ticket) => ticket.changeKey === changeKey);
  // Each commit renders its module again, so a large repository combines more steps.
  const combineProbability = modules.length > 40 ? 0.8 : 0.5;
  const modulesByArea = Map.groupBy(modules, ({ area }) => area);

  const usablePositions = new Map<string, number>();
  const completedPositions = new Map<string, number>();
  const branches = modules.flatMap((module, index): PlannedBranch[] => {
    const moduleRandom = random.for(module.name);
    const hasTicket = (key: string): boolean => findTicket(module, key) !== undefined;
    const options = { isProbeTarget: module.area === areas[0], hasTicket, combineProbability };
    const stages = planModuleStages(module, options, moduleRandom);
    const unit = `module:${module.name}`;
    const [firstItem, ...items] = stages.map((stage): WorkItem => ({
      ...stage,
      closedTicket: findTicket(module, stage.changeKey),
      completedUnit: stage === stages.at(-1) ? unit : undefined,
      usableUnit: stage === stages.findLast(({ isDeferred }) => !isDeferred) ? unit : undefined,
    }));
    if (!firstItem) return [];
    const splitIndex = items.findIndex(
      (item, i) => item.closedTicket ?? (item.isDeferred || i > 2 || moduleRandom.chance(0.3)),
    );
    const firstBranch: PlannedBranch = {
      position: index,
      author: module.author,
      items: [firstItem, ...items.splice(0, splitIndex === -1 ? Infinity : splitIndex)],
    };

    let position = index;
    const deferral = Math.min(MAX_DEFERRAL, modules.length - index);
    usablePositions.set(module.name, position);
    const laterBranches = items.map((item): PlannedBranch => {
      position += moduleRandom.next() * (item.isDeferred ? deferral / 2.5 : 0.45);
      if (!item.isDeferred) usablePositions.set(module.name, position);
      const sibling = moduleRandom.pick(modulesByArea.get(module.area) ?? [module]);
      const isByOwner = item.closedTicket || moduleRandom.chance(item.isDeferred ? 0.5 : 0.85);
      return { position, author: (isByOwner ? module : sibling).author, items: [item] };
    });
    completedPositions.set(module.name, position);
    return [firstBranch, ...laterBranches];
  });

  // Features, screens and documents keep the blueprint's order, and each follows its module.
  let position = 0;
  const addBranch = (author: Person, item: WorkItem): void => {
    const { name } = item.module;
    position = Math.max(position + 0.001, (usablePositions.get(name) ?? 0) + random.next() * 0.5);
    usablePositions.set(name, position);
    branches.push({ position, author, items: [item] });
  };
  for (const feature of features) {
    const { module, author, change: summary, id } = feature;
    const message = { type: 'feat', summary, body: writeEndpointsBody(feature, random) } as const;
    const closedTicket = findTicket(module, summary);
    const completedUnit = `feature:${id}`;
    addBranch(author, { ...message, module, feature, completedUnit, closedTicket });
  }
  position = 0;
  for (const screen of screens) {
    const { module, author, change: summary, id } = screen;
    const message = { type: 'feat', summary, body: writeScreenBody(screen, random) } as const;
    addBranch(author, { ...message, module, screen, completedUnit: `screen:${id}` });
  }
  for (const group of Map.groupBy(documents, ({ kind }) => kind).values()) {
    position = 0;
    for (const document of group) {
      const { kind, module, author, path } = document;
      // Runbooks are not numbered, so their order is free, but one may list all its module's rules.
      if (kind === 'runbook') position = completedPositions.get(module.name) ?? 0;
      const completedUnit = `document:${path}`;
      addBranch(author, { ...describeDocument(document), module, document, completedUnit });
    }
  }
  return branches.sort((a, b) => a.position - b.position);
}
