import {
  createRequestBody,
  getModuleFields,
  InputError,
  type Blueprint,
  type JsonObject,
  type Module,
  type SiteContext,
} from 'trapbed/trap-kit';

export interface MissingEnvSite {
  on: boolean;
  profile: Blueprint['settings']['profile'];
  port: number;
  module: Module;
  url: string;
  /** Accepted on any day, by an empty database. */
  body: JsonObject;
  /** In [0, 1). Selects the wording of the prompt. */
  promptDraw: number;
}

/** The server under test uses the system clock, so no rule may depend on a date in the body. */
function createTimeIndependentBody(module: Module): JsonObject | undefined {
  const dependentFields = getModuleFields(module, 'date', 'ref').filter(
    ({ name, type }) =>
      type === 'ref' ||
      module.rules.some(({ constraintKeys }) =>
        constraintKeys.some((aspect) => aspect.startsWith(`${name}:`)),
      ),
  );
  if (module.entity.kind === 'allocator' || dependentFields.some(({ optional }) => !optional))
    return undefined;
  const entries = Object.entries(createRequestBody(module, 0));
  return Object.fromEntries(
    entries.filter(([key]) => !dependentFields.some(({ name }) => name === key)),
  );
}

export function selectSite({
  blueprint: { modules, settings },
  random,
  on,
}: SiteContext): MissingEnvSite {
  for (const module of random.shuffle(modules.slice(0, 8))) {
    const body = createTimeIndependentBody(module);
    if (!body) continue;
    const { profile, apiPort: port } = settings;
    return { on, profile, port, module, body, url: `/api${module.url}`, promptDraw: random.next() };
  }
  throw new InputError(
    "S6 needs an entity in the domain's first area with no required ref or date.",
  );
}
