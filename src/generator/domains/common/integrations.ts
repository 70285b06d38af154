import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, code, date, email, flag, note, number, optional, person, ref, text } = field;

export const integrations: Area = {
  name: 'integrations',
  about: 'How other systems exchange data with ours.',
  entities: [
    defineCatalogue('connector', 'An outside system that we know how to talk to.', {
      name: text('Accounting ledger', 'Company calendar', 'Chat workspace', 'Payroll bureau'),
      protocol: choice('rest', 'sftp', 'soap'),
      hourlyQuota: number(100, 20000, 'calls'),
      maintainer: person,
    }),
    defineWorkflow(
      'installation',
      'One customer has switched on one connector.',
      {
        customer: text('Harrow & Finch', 'Nordlys Design', 'Sakura Foods'),
        connectorId: ref('connector'),
        contactEmail: email,
        twoWay: flag,
      },
      {
        authorise: ['pending', 'broken', 'connected'],
        interrupt: ['connected', 'broken'],
        uninstall: ['pending', 'connected', 'broken', 'removed'],
      },
    ),
    defineWorkflow(
      'sync run',
      'One pass that copies changes across.',
      {
        runNumber: code('RUN'),
        connectorId: ref('connector'),
        changedRows: number(1, 20000, 'rows'),
        scope: choice('incremental', 'full'),
      },
      {
        start: ['queued', 'running'],
        succeed: ['running', 'succeeded'],
        fail: ['running', 'failed'],
        requeue: ['failed', 'queued'],
      },
    ),
    defineCatalogue('field mapping', 'Which of their fields fills which of ours.', {
      theirField: text('cust_ref', 'CostCentre', 'contact.mail'),
      ourField: text('Customer number', 'Department', 'Email address'),
      connectorId: ref('connector'),
      conversion: optional(choice('trim', 'upper-case', 'parse-date')),
    }),
    defineCatalogue('callback endpoint', 'An address that a customer wants told about changes.', {
      address: text(
        'hooks.nordlys.example/in',
        'erp.sakura.example/feed',
        'ops.tidewater.example/v2',
      ),
      timeout: number(2, 30, 'seconds'),
      maxRetries: number(1, 10, 'attempts'),
      enabled: flag,
    }),
    defineWorkflow(
      'dead letter',
      'A message that could not be handed over, kept for a person to look at.',
      {
        messageNumber: code('DLQ'),
        callbackEndpointId: ref('callback endpoint'),
        lastError: note(
          'Timed out after thirty seconds',
          'Certificate has expired',
          'Answered 413, body too large',
        ),
      },
      {
        inspect: ['parked', 'inspected'],
        replay: ['parked', 'inspected', 'replayed'],
        discard: ['inspected', 'discarded'],
      },
    ),
    defineLedger('quota entry', 'Calls that a provider allows us, and calls that we have made.', {
      job: text('Daily allowance', 'Contact backfill', 'Invoice push'),
      connectorId: ref('connector'),
      calls: number(10, 5000, 'calls'),
    }),
    defineAllocator(
      'provider outage',
      'A time when the other side has said that it will be down.',
      {
        notice: text('Database upgrade', 'Data centre move', 'Year-end freeze'),
        connectorId: ref('connector'),
        queueWrites: flag,
      },
    ),
    defineWorkflow(
      'merge conflict',
      'Both systems changed the same thing.',
      {
        subject: text('Billing address', 'Job title', 'Phone number'),
        ourValue: text('4 Mill Lane', 'Team lead', '020 7946 0018'),
        theirValue: text('4 Mill Road', 'Head of support', '020 7946 0342'),
        detectedOn: date,
      },
      {
        assign: ['detected', 'assigned'],
        keep: ['detected', 'assigned', 'kept-ours'],
        overwrite: ['detected', 'assigned', 'took-theirs'],
      },
    ),
    defineWorkflow(
      'file drop',
      'A batch file that a partner has left for us.',
      {
        fileName: text('prices_0915.csv', 'staff_delta.xml', 'settlement_37.txt'),
        size: number(2, 90000, 'kB'),
        lineCount: number(10, 80000, 'lines'),
        encrypted: flag,
      },
      {
        vet: ['arrived', 'vetted'],
        load: ['vetted', 'loaded'],
        quarantine: ['arrived', 'vetted', 'quarantined'],
      },
    ),
  ],
};
