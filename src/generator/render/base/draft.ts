import type { Draft } from '../../tree/draft.js';

export function createBaseDraft(path: string, text: string, ...roles: string[]): Draft {
  return { path, text, unit: 'base', roles };
}
