import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, money, note, number, ref, text } = field;

export const insurance: Area = {
  name: 'insurance',
  about: 'Getting paid by the companies that cover our patients.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'insurer',
      'A company that pays for the care of its members.',
      {
        name: text('Alder Mutual', 'Brightwater Health', 'Teachers Provident'),
        claimsEmail: email,
        filingLimit: number(30, 180, 'days'),
        electronicFiling: flag,
      },
      {
        aka: ['payers', 'funders'],
        features: ['import'],
        operations: ['review', 'merge', 'toggle'],
        notes: {
          filingLimit:
            'From the day of treatment. A late claim is lost, and cannot be passed to the patient.',
        },
        rules: [
          {
            kind: 'min',
            field: 'filingLimit',
            message: 'We need at least {limit} days to file',
            because: 'Claims go out in a monthly run.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'That insurer is already on file',
            because: "Remittances would be matched against the wrong one's claims.",
          },
        ],
      },
    ),
    defineCatalogue(
      'cover policy',
      'The cover that one patient holds.',
      {
        memberNumber: code('MBR'),
        insurerId: ref('insurer'),
        patientId: ref('patient'),
        excess: money(50, 500),
        tier: choice('basic', 'standard', 'comprehensive'),
        expiresOn: date,
      },
      {
        aka: ['eligibility', 'membership'],
        features: ['reminders', 'import', 'quality'],
        operations: ['review'],
        notes: {
          excess: 'What the patient pays each year before the insurer pays anything.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'memberNumber',
            message: 'Another policy has that member number',
            because: 'Family members share a card, but each has a number of their own.',
          },
          {
            kind: 'date-horizon',
            field: 'expiresOn',
            message: 'Cover can be recorded {limit} days ahead at most',
            because: 'We ask to see the card again after that, as people change jobs and lose it.',
          },
          {
            kind: 'max',
            field: 'excess',
            message: 'With an excess over {limit}, treat as self-pay',
            because: 'Our bills would never reach it.',
          },
        ],
      },
    ),
    defineWorkflow(
      'prior authorisation',
      'The consent of an insurer, sought before costly care.',
      {
        reference: code('PA'),
        insurerId: ref('insurer'),
        estimate: money(200, 6000),
        justification: note(
          'Two courses of physio have failed',
          'Scan needed to rule out a tear',
          'Consultant advises removal this month',
        ),
      },
      {
        submit: ['drafted', 'pending'],
        grant: ['pending', 'appealed', 'granted'],
        deny: ['pending', 'denied'],
        appeal: ['denied', 'appealed'],
      },
      {
        aka: ['preauth', 'approvals'],
        features: ['inbound', 'ageing', 'service-level'],
        operations: ['claim', 'escalate', 'snooze'],
        notes: {
          grant: 'Not a promise to pay. They can still refuse the claim.',
        },
        rules: [
          {
            kind: 'min',
            field: 'estimate',
            code: 'NOT_NEEDED',
            message: 'Care under {limit} needs no authorisation',
            because: 'Asking anyway only delays the patient.',
          },
          {
            kind: 'max-length',
            field: 'justification',
            message: 'Keep the justification to {limit} characters',
            because: "The insurers' portals take no more.",
          },
          {
            kind: 'max',
            field: 'estimate',
            message: 'Care over {limit} is arranged by the hospital',
            because: 'We do nothing on site that costs so much.',
          },
        ],
      },
    ),
    defineWorkflow(
      'insurance claim',
      'A bill sent to an insurer for care already given.',
      {
        claimNumber: code('CLM'),
        insurerId: ref('insurer'),
        diagnosis: text('Acute sinusitis', 'Sprained ankle', 'Essential hypertension'),
        billed: called('billed amount', money(40, 2500)),
        treatedOn: called('treatment date', date),
      },
      {
        file: ['coded', 'filed'],
        query: ['filed', 'queried'],
        correct: ['queried', 'filed'],
        pay: ['filed', 'paid'],
        deny: ['filed', 'queried', 'denied'],
      },
      {
        aka: ['submissions', 'reimbursement'],
        features: ['ageing', 'export', 'outbound', 'overview'],
        operations: ['bulk-transition', 'reopen', 'top', 'claim'],
        notes: {
          correct: 'Goes back under the same number. A new one would be refused as a duplicate.',
        },
        rules: [
          {
            kind: 'backdating',
            field: 'treatedOn',
            code: 'PAST_FILING_LIMIT',
            message: 'Claims have to be made within {limit} days',
            because: 'No insurer accepts them later, so it has to be written off.',
          },
          {
            kind: 'not-future',
            field: 'treatedOn',
            message: 'Care cannot be claimed before it is given',
            because: 'Insurers treat that as fraud, even for a course that is already booked.',
          },
          {
            kind: 'unique',
            field: 'claimNumber',
            message: 'That claim number has been used',
            because: 'Remittances quote nothing else.',
          },
          {
            kind: 'max',
            field: 'billed',
            message: 'Claims over {limit} need prior authorisation',
            because: 'They are refused outright without it.',
          },
        ],
      },
    ),
    defineLedger(
      'remittance',
      'Money that an insurer sends or claws back.',
      {
        adviceNumber: code('RA'),
        insurerId: ref('insurer'),
        amount: money(100, 15000),
        claimsCovered: number(1, 80, 'claims'),
      },
      {
        aka: ['receipts', 'settlements'],
        features: ['reconciliation', 'statement', 'import'],
        operations: ['reconcile'],
        derived: { averagePerClaim: 'amount / claimsCovered' },
        notes: {
          amount: 'What reached the bank, after anything that they kept back.',
        },
        rules: [
          {
            kind: 'max',
            field: 'claimsCovered',
            message: 'Split an advice of more than {limit} claims',
            because: 'When the total is out, somebody has to find the line by hand.',
          },
          {
            kind: 'overdraft',
            message: 'An insurer can claw back {limit} more than it has paid, at most',
            because: 'A larger demand is disputed before it is booked.',
          },
        ],
      },
    ),
    defineCatalogue(
      'agreed rate',
      'What one insurer pays for one treatment.',
      {
        billingCode: code('PRC'),
        insurerId: ref('insurer'),
        treatmentId: ref('treatment'),
        allowed: called('allowed amount', money(15, 300)),
      },
      {
        aka: ['schedules', 'contracts'],
        features: ['import', 'export'],
        operations: ['reprice'],
        notes: {
          allowed: 'Payment in full. We may not bill the patient for the difference.',
        },
        rules: [
          {
            kind: 'min',
            field: 'allowed',
            code: 'BELOW_COST',
            message: 'We do not accept rates under {limit}',
            because: 'The partners would rather not offer the treatment under that policy.',
          },
          {
            kind: 'unique',
            field: 'billingCode',
            message: 'That billing code has a rate already',
            because: 'The claim would be priced by whichever was found first.',
          },
        ],
      },
    ),
  ],
};
