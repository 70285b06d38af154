import type { LogFormat } from '../builder.js';
import { stepSchema, transcriptSchema } from '../steps.js';

const stepEventSchema = stepSchema.partial().required({ kind: true, input: true });
const summaryEventSchema = transcriptSchema
  .omit({ format: true, steps: true, warnings: true })
  .partial();

export const stepLogFormat: LogFormat = {
  name: 'trapbed',
  matchesEvent: ({ type }) => String(type).startsWith('trapbed.'),

  createEventHandler: (builder) => (event) => {
    if (event.type !== 'trapbed.step') {
      const { data } = summaryEventSchema.safeParse(event);
      Object.assign(builder.transcript, data, { ended: event.type === 'trapbed.end' });
      return data !== undefined && (event.type === 'trapbed.start' || event.type === 'trapbed.end');
    }
    const { data } = stepEventSchema.safeParse(event);
    if (!data) return false;
    const { kind, input, cwd, tool = kind, output, outcome = 'unknown', subagent } = data;
    const paths = data.paths ?? (kind === 'read' || kind === 'edit' ? [input] : []);
    const call = { kind, tool, input, paths, ...(cwd && { cwd }) };
    builder.setResult(builder.addStep(undefined, call, subagent), output, outcome);
    return true;
  },
};
