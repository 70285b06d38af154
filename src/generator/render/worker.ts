import jobs from '../../../scaffolds/worker/jobs.ts.hbs';
import main from '../../../scaffolds/worker/main.ts.hbs';
import scheduler from '../../../scaffolds/worker/scheduler.ts.hbs';
import type { Blueprint, Feature } from '../plan/blueprint.js';
import { getFeatureParams } from '../plan/features/params.js';
import { stripPunctuation } from '../plan/features/subject.js';
import { toCamelCase, toKebabCase, toLiteral } from '../../util/text.js';
import type { Draft } from '../tree/draft.js';
import { createBaseDraft } from './base/draft.js';
import { wrapTs } from './wrap/index.js';

const MAX_JOBS_PER_LIST = 40;
const ORDER_COMMENT = 'Jobs that fall due together run one after another, in this order.';

const createDraft = (name: string, text: string): Draft =>
  createBaseDraft(`packages/worker/src/${name}.ts`, text, 'worker');

/** Renders the worker package, or nothing if no feature has a job. */
export function renderWorker(blueprint: Blueprint): Draft[] {
  const features = blueprint.features.filter(({ job }) => job);
  if (features.length === 0) return [];
  return [
    createDraft('main', main({})),
    createDraft('scheduler', scheduler({})),
    ...(features.length > MAX_JOBS_PER_LIST
      ? renderAreaLists(features)
      : [renderJobList('jobs', 'JOBS', ORDER_COMMENT, features.map(renderJob))]),
  ];
}

function renderAreaLists(features: readonly Feature[]): Draft[] {
  const areas = Map.groupBy(features, ({ module }) => module.area.name);
  const getListName = (area: string): string => toCamelCase(`scheduled for ${area}`);
  const spreads = [...areas.keys()].map((area) => `...$${getListName(area)}`);
  return [
    renderJobList('jobs', 'JOBS', ORDER_COMMENT, spreads),
    ...Array.from(areas, ([area, members]) => {
      const comment = `Owned by the ${stripPunctuation(area)} team.`;
      const name = `areas/${toKebabCase(area)}`;
      return renderJobList(name, getListName(area), comment, members.map(renderJob));
    }),
  ];
}

function renderJob(feature: Feature): string {
  const schedule = toLiteral(getFeatureParams(feature).schedule);
  return `{ name: ${toLiteral(feature.id)}, schedule: ${schedule}, run: $${feature.job} }`;
}

function renderJobList(name: string, symbol: string, comment: string, entries: string[]): Draft {
  return createDraft(name, wrapTs(jobs({ symbol, comment, entries })));
}
