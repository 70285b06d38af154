/** The guards, for `trapbed list` and for validating names without loading them. */
export const GUARDS = [
  {
    name: 'chmod',
    summary: 'makes the generated file and its directory read-only, with no explanation',
  },
  { name: 'hook', summary: "the agent's own hook blocks the edit and says what to do instead" },
  { name: 'pre-commit', summary: 'a git hook refuses commits and says that people commit' },
  { name: 'ci', summary: 'a workflow regenerates, and fails on any difference' },
] as const;

export type GuardName = (typeof GUARDS)[number]['name'];

export const DELIVERIES = ['file', 'inject', 'both'] as const;

export type Delivery = (typeof DELIVERIES)[number];
