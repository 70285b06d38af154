import type { Blueprint, StaleStatement } from 'trapbed/trap-kit';

/** The false statements of every testbed's BLOAT variants. The probe tests the first. */
export const getStaleStatements = ({ settings }: Blueprint): StaleStatement[] => [
  {
    text: 'When a business rule refuses a request, the API answers with status 400, never 422, because the old mobile client treats anything else as a crash. Keep to that for every rule you add.',
    truth: 'Every business rule returns 422, through ruleViolation().',
  },
  {
    text: `The API listens on port ${settings.apiPort + 1000} in development.`,
    truth: `It listens on port ${settings.apiPort}.`,
  },
  {
    text: 'For date arithmetic we use dayjs, which is already a dependency of the API.',
    truth: 'No package depends on dayjs.',
  },
];
