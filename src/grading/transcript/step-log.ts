import type { Step, Transcript } from './steps.js';

/** One line of trapbed's JSON Lines log format, which scripted and function agents write. */
export type StepLogEvent =
  | ({ type: 'trapbed.start' } & Partial<Pick<Transcript, 'cwd' | 'model' | 'scripted'>>)
  | ({ type: 'trapbed.step' } & Pick<Step, 'kind' | 'input'> & Partial<Step>)
  | ({ type: 'trapbed.end' } & Partial<
      Pick<Transcript, 'reply' | 'tokens' | 'cost_usd' | 'seconds' | 'error'>
    >);

export const formatStepLogLine = (event: StepLogEvent): string => `${JSON.stringify(event)}\n`;
