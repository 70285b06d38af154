import type { Command } from 'commander';
import type { VerifiedClaim, VerifyOptions } from '../../grading/verify/verify.js';
import { registerAction } from '../action.js';
import { parseList, NO_SANDBOX_FLAG, TIMEOUT_FLAG } from '../flags.js';

function formatFailure({ id, claim, reasons }: VerifiedClaim): string {
  const details = reasons.map((text) => text.replace(/^/gm, '    '));
  return [`✗ ${id ? `${id}: ` : ''}${claim}`, ...details].join('\n');
}

export default (program: Command): void =>
  registerAction<Pick<VerifyOptions, 'only' | 'sandbox'> & { timeout?: number }>(
    program
      .command('verify')
      .description('check each claim of the answer key by running the testbed')
      .argument('<dir>', "the testbed's directory")
      .option('--only <ids>', 'verify only these traps, such as S3,S7', parseList)
      .option(...TIMEOUT_FLAG)
      .option(...NO_SANDBOX_FLAG),
    'trapbed verify generated/demo',
    async ([dir = ''], { timeout, ...flags }, progress) => {
      const { verifyTestbed } = await import('../../grading/verify/verify.js');
      const result = await verifyTestbed(dir, { ...flags, timeoutSeconds: timeout, ...progress });
      const failures = result.checks.filter(({ ok }) => !ok);
      const summary = result.ok
        ? `All ${result.checks.length} claims hold.`
        : `${failures.length} of ${result.checks.length} claims do not hold.`;
      const text = [...failures.map(formatFailure), summary].join('\n\n');
      return { json: result, text, failed: !result.ok };
    },
  );
