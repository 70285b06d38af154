import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, money, note, number, optional, person, ref, text } =
  field;

export const practice: Area = {
  name: 'practice',
  about: 'Patients, clinicians and the care that passes between them each day.',
  entities: [
    defineCatalogue(
      'patient',
      'Someone who is registered with the practice.',
      {
        fullName: person,
        dateOfBirth: date,
        contactEmail: email,
        neighbourhood: text('Millbrook', 'St Agnes', 'Canal Side', 'Upper Heath'),
        slotMinutes: called('appointment length', number(10, 40, 'minutes')),
        recallMonths: called('recall interval', number(3, 24, 'months')),
        funding: choice('public', 'insured', 'self-pay'),
        needsInterpreter: flag,
      },
      {
        aka: ['registry', 'demographics'],
        features: ['duplicates', 'search', 'import', 'quality'],
        operations: ['merge', 'review', 'toggle'],
        notes: {
          slotMinutes: 'What reception books for them. Longer for anyone with several conditions.',
          recallMonths: 'How long we leave it before asking them in for a check.',
          funding: 'Decides who is billed. It makes no difference to how soon they are seen.',
          needsInterpreter: 'Book a double slot. A relative should not be asked to interpret.',
          neighbourhood: 'For grouping home visits. The full address is on the national register.',
        },
        rules: [
          {
            kind: 'max',
            field: 'slotMinutes',
            message: 'Over {limit} minutes has to be agreed with the clinician each time',
            because:
              'A standing slot any longer takes a large part of a session from everyone else.',
          },
          {
            kind: 'min',
            field: 'slotMinutes',
            message: 'Allow a patient at least {limit} minutes',
            because: 'Shorter slots always overrun, and the whole session runs late.',
          },
          {
            kind: 'max',
            field: 'recallMonths',
            code: 'RECALL_TOO_RARE',
            message: 'Recall a patient at least every {limit} months',
            because:
              'The health board takes anyone that we have not contacted for longer off our list.',
          },
          {
            kind: 'min',
            field: 'recallMonths',
            code: 'NEEDS_CARE_PLAN',
            message: 'For checks less than {limit} months apart, start a care plan',
            because:
              'Recall letters go out in batches, and cannot be relied on for anyone who needs watching.',
          },
          {
            kind: 'max-length',
            field: 'neighbourhood',
            message: 'Keep the neighbourhood to {limit} characters',
            because:
              'Whole addresses were being typed in, and then showed up in reports that are meant to be anonymous.',
          },
          {
            kind: 'min-length',
            field: 'neighbourhood',
            message: 'Write the neighbourhood out, in {limit} characters or more',
            because: 'The district nurses divide up their rounds by it.',
          },
          {
            kind: 'email-domain',
            field: 'contactEmail',
            message: 'Use an address that only the patient can read',
            because: 'Anyone can open those inboxes, and our reminders name the clinic.',
          },
        ],
      },
    ),
    defineCatalogue(
      'clinician',
      'A doctor, nurse or therapist who sees patients.',
      {
        fullName: person,
        specialty: text('Family medicine', 'Diabetes care', 'Sports injuries', 'Minor surgery'),
        weeklySessions: number(2, 10, 'sessions', 'size'),
        consultationFee: money(40, 220),
        grade: choice('partner', 'salaried', 'locum', 'trainee'),
        canPrescribe: flag,
      },
      {
        aka: ['providers', 'doctors', 'medics'],
        features: ['import', 'export'],
        operations: ['review', 'toggle', 'reprice'],
        notes: {
          weeklySessions: 'A session is a morning or an afternoon, with its paperwork.',
          consultationFee: 'For private patients. Publicly funded ones pay nothing.',
          canPrescribe: 'Nurses and pharmacists may too, once they have the qualification.',
        },
        rules: [
          {
            kind: 'max',
            field: 'weeklySessions',
            message: 'A clinician can work {limit} sessions a week at most',
            because: 'The indemnity policy does not cover more.',
          },
          {
            kind: 'cap-when',
            field: 'weeklySessions',
            when: 'trainee',
            code: 'TRAINEE_OVERBOOKED',
            message: 'A trainee can work {limit} sessions a week at most',
            because: 'The rest of their week is protected for teaching, and the deanery audits it.',
          },
          {
            kind: 'min',
            field: 'weeklySessions',
            message: 'A clinician works at least {limit} sessions a week',
            because: 'With fewer, their results and letters wait too long to be read.',
          },
          {
            kind: 'max',
            field: 'consultationFee',
            message: 'The fee can be {limit} at most',
            because:
              'No insurer that we deal with pays more, and the patient is left with the difference.',
          },
          {
            kind: 'cap-when',
            field: 'consultationFee',
            when: 'locum',
            message: "A locum's fee can be {limit} at most",
            because: 'Patients should not pay more because their own doctor is away.',
          },
          {
            kind: 'min',
            field: 'consultationFee',
            message: 'The fee has to be at least {limit}',
            because: 'The partners agreed not to undercut each other.',
          },
          {
            kind: 'max-length',
            field: 'specialty',
            message: 'Keep the specialty to {limit} characters',
            because: 'It follows the name on letters and on the waiting room screen.',
          },
          {
            kind: 'min-length',
            field: 'specialty',
            message: 'Write the specialty out, in {limit} characters or more',
            because: 'Patients choose by it, and do not know our abbreviations.',
          },
        ],
      },
    ),
    defineAllocator(
      'appointment',
      'Time with one clinician, held for one complaint.',
      {
        complaint: text(
          'Persistent cough',
          'Blood pressure review',
          'Knee pain after running',
          'Repeat migraines',
          'Mole check',
        ),
        clinicianId: ref('clinician'),
        patientId: ref('patient'),
        fee: money(25, 180),
        preparationMinutes: called('preparation time', number(5, 30, 'minutes', 'setting')),
        format: choice('in-person', 'video', 'telephone'),
      },
      {
        vital: true,
        aka: ['scheduling', 'diary', 'calendar'],
        features: ['reminders', 'calendar', 'utilisation', 'forecast'],
        operations: ['check-in', 'extend', 'end-early', 'under-way'],
        notes: {
          complaint: "In the patient's words, as reception took it down. It is not a diagnosis.",
          preparationMinutes: 'For reading the notes and setting up, within the booked time.',
        },
        rules: [
          {
            kind: 'max',
            field: 'fee',
            message: 'An appointment can cost {limit} at most',
            because: 'Anything dearer needs a written estimate, signed beforehand.',
          },
          {
            kind: 'cap-when',
            field: 'fee',
            when: 'telephone',
            message: 'A telephone appointment can cost {limit} at most',
            because: 'Insurers pay a lower rate when nobody is examined.',
          },
          {
            kind: 'min',
            field: 'fee',
            message: 'The lowest fee is {limit}',
            because:
              'A waived fee is entered in full and credited, so that we can see what we give away.',
          },
          {
            kind: 'max',
            field: 'preparationMinutes',
            message: 'Preparation can take {limit} minutes at most',
            because: 'More than that is a procedure, and belongs in a treatment room.',
          },
          {
            kind: 'horizon',
            message: 'The diary opens {limit} days ahead',
            because:
              'The further ahead it is booked, the likelier it is to be missed. The rota is not settled either.',
          },
          {
            kind: 'notice',
            code: 'RING_FOR_SAME_DAY',
            message: 'Within {limit} hours, go through the duty doctor',
            because:
              'What is left of the day is kept for urgent cases, which a clinician has to triage.',
          },
          {
            kind: 'min-duration',
            message: 'An appointment is at least {limit} minutes',
            because: 'Shorter ones always overrun, and the whole session runs late.',
          },
          {
            kind: 'opening-hours',
            code: 'SURGERY_CLOSED',
            message: 'The surgery is closed at that time',
            because:
              'The out-of-hours service has our patients then, and there is no chaperone in the building.',
          },
          {
            kind: 'weekdays',
            message: 'There are no appointments at weekends',
            because: 'The weekend hub has its own diary.',
          },
          {
            kind: 'max-length',
            field: 'complaint',
            message: 'Keep the complaint to {limit} characters',
            because: 'All of reception can see the diary. The details are for the clinician.',
          },
        ],
      },
    ),
    defineWorkflow(
      'prescription',
      'A medicine ordered for a patient, from signature to collection.',
      {
        drug: text('Amoxicillin', 'Metformin', 'Sertraline', 'Naproxen'),
        patientId: ref('patient'),
        dose: number(25, 1000, 'mg', 'setting'),
        supplyDays: called('supply', number(5, 84, 'days', 'setting')),
        form: choice('capsule', 'tablet', 'liquid'),
        directions: optional(
          note(
            'Three times a day, and finish the course',
            'Take twice a day with food',
            'One each morning, review in a month',
          ),
        ),
      },
      {
        sign: ['drafted', 'signed'],
        dispense: ['signed', 'dispensed'],
        collect: ['dispensed', 'collected'],
        revoke: ['drafted', 'signed', 'revoked'],
      },
      {
        vital: true,
        aka: ['medicines', 'scripts', 'dispensing'],
        features: ['outbound', 'ageing', 'export', 'service-level'],
        operations: ['duplicate', 'bulk-transition', 'next-in-queue', 'suggest'],
        notes: {
          dose: 'For one administration, not for the day.',
          directions: 'Printed on the label as typed, so no Latin abbreviations.',
          sign: 'The legal act. Up to here it is a request that anyone may have typed.',
          revoke: 'Too late once it is dispensed: ring the patient instead.',
        },
        rules: [
          {
            kind: 'max',
            field: 'dose',
            code: 'DOSE_TOO_HIGH',
            message: 'A dose over {limit} mg has to be written by hand',
            because:
              'Nothing that we prescribe routinely is stronger. It is usually micrograms entered as milligrams.',
          },
          {
            kind: 'cap-when',
            field: 'dose',
            when: 'liquid',
            message: 'A liquid dose can be {limit} mg at most',
            because:
              'Liquids are mostly for children, and an adult dose picked from the list is the classic mistake.',
          },
          {
            kind: 'min',
            field: 'dose',
            message: 'A dose under {limit} mg has to be written by hand',
            because: 'Drugs that potent need a second check, which this screen does not ask for.',
          },
          {
            kind: 'max',
            field: 'supplyDays',
            code: 'SUPPLY_TOO_LONG',
            message: 'Prescribe {limit} days at most',
            because:
              'Nobody should go longer without a review, and what is left over gets hoarded or shared.',
          },
          {
            kind: 'min',
            field: 'supplyDays',
            message: 'Prescribe at least {limit} days',
            because:
              'The pharmacy will not split a pack for less. Single doses come from our own cupboard.',
          },
          {
            kind: 'quota',
            field: 'patientId',
            message: 'That patient has {limit} prescriptions waiting to be signed',
            because:
              'Requests come by phone, by post and from the pharmacy, often for the same thing.',
          },
          {
            kind: 'required-when',
            field: 'directions',
            when: 'liquid',
            message: 'A liquid needs directions',
            because:
              'The label has to say how much to measure out, since strengths differ between bottles.',
          },
          {
            kind: 'max-length',
            field: 'directions',
            message: 'The directions have to fit the label: {limit} characters',
            because: "The pharmacy's printer drops the rest, which tends to be the warning.",
          },
          {
            kind: 'min-length',
            field: 'drug',
            message: 'Write the drug out, in {limit} characters or more',
            because: 'Abbreviated names are a known cause of the wrong drug being dispensed.',
          },
        ],
      },
    ),
    defineWorkflow(
      'referral',
      'Asks a hospital service to take over part of the care.',
      {
        service: text('Orthopaedics', 'Cardiology', 'Dermatology', 'Memory clinic'),
        patientId: ref('patient'),
        priority: choice('routine', 'soon', 'urgent'),
        expectedWait: number(2, 26, 'weeks', 'setting'),
        authorisedVisits: number(1, 12, 'visits', 'setting'),
        history: called(
          'clinical history',
          note(
            'No better after twelve weeks of physio',
            'Chest tightness on stairs since June',
            'Lesion has doubled in three months',
          ),
        ),
      },
      {
        send: ['drafted', 'sent'],
        accept: ['sent', 'accepted'],
        decline: ['sent', 'declined'],
        discharge: ['accepted', 'discharged'],
      },
      {
        aka: ['specialists', 'handoffs', 'outpatients'],
        features: ['service-level', 'ageing', 'inbound', 'priority'],
        operations: ['claim', 'escalate', 'reopen', 'watch'],
        notes: {
          expectedWait: 'What the hospital quoted when we sent it, and what the patient was told.',
          decline: 'The patient is ours again, and somebody has to tell them so.',
          accept: 'Until this, nobody at the hospital is responsible for the patient.',
        },
        rules: [
          {
            kind: 'max',
            field: 'expectedWait',
            code: 'WAIT_TOO_LONG',
            message: 'Over {limit} weeks, offer another hospital',
            because:
              'Patients have a right to go elsewhere at that point, and we have to tell them.',
          },
          {
            kind: 'cap-when',
            field: 'expectedWait',
            when: 'urgent',
            code: 'TOO_SLOW_FOR_URGENT',
            message: 'An urgent referral cannot wait more than {limit} weeks',
            because: 'If that is the best on offer, the doctor rings the consultant.',
          },
          {
            kind: 'min',
            field: 'expectedWait',
            message: 'Within {limit} weeks, ring the hospital',
            because: 'A letter may not even be opened in that time.',
          },
          {
            kind: 'max',
            field: 'authorisedVisits',
            message: 'A referral covers {limit} visits at most',
            because: 'After that the funder wants a fresh opinion from us.',
          },
          {
            kind: 'quota',
            field: 'patientId',
            message: 'That patient has {limit} referrals still in draft',
            because:
              'A draft looks like a referral in the notes, and patients have waited months for one that was never sent.',
          },
          {
            kind: 'max-length',
            field: 'history',
            message: 'Keep the history to {limit} characters',
            because: "The hospital's gateway cuts it off without an error.",
          },
          {
            kind: 'min-length',
            field: 'history',
            message: 'Give a history of {limit} characters or more',
            because: 'Hospitals send back referrals that only say "please see".',
          },
          {
            kind: 'max-length',
            field: 'service',
            message: 'Keep the service to {limit} characters',
            because: "It has to match an entry in the hospital's directory.",
          },
          {
            kind: 'digit-run',
            field: 'history',
            code: 'IDENTIFIER_IN_HISTORY',
            message: 'Leave numbers of more than {limit} digits out of the history',
            because:
              'Triage is meant to be blind, and patient numbers get pasted in with the notes.',
          },
        ],
      },
    ),
    defineWorkflow(
      'lab order',
      'Tests that a clinician has asked the laboratory to run.',
      {
        panel: text('Full blood count', 'Urine culture', 'Throat swab', 'Liver enzymes'),
        clinicianId: ref('clinician'),
        patientId: ref('patient'),
        tubes: number(1, 6, 'tubes'),
        turnaround: number(4, 96, 'hours', 'setting'),
        specimen: choice('blood', 'urine', 'swab'),
        fasting: flag,
      },
      {
        draw: ['ordered', 'drawn'],
        analyse: ['drawn', 'resulted'],
        review: ['resulted', 'reviewed'],
        reject: ['drawn', 'spoiled'],
      },
      {
        aka: ['pathology', 'diagnostics', 'bloods'],
        features: ['inbound', 'ageing', 'service-level', 'trend'],
        operations: ['bulk-transition', 'next-in-queue', 'duplicate', 'suggest'],
        notes: {
          turnaround: 'From when the courier collects, not from when it is drawn.',
          fasting: 'Needs a morning slot, and the patient has to be told.',
          review: 'A result is not dealt with until a clinician has seen it, even a normal one.',
          reject: 'The laboratory could not use the sample. The patient has to come back.',
        },
        rules: [
          {
            kind: 'max',
            field: 'tubes',
            message: 'Take {limit} tubes at most in one sitting',
            because: 'Beyond this people faint, and the later tubes tend to clot.',
          },
          {
            kind: 'max',
            field: 'turnaround',
            message: 'Tests that take over {limit} hours are ordered on paper',
            because:
              'They go on to a reference laboratory, which does not report back electronically.',
          },
          {
            kind: 'cap-when',
            field: 'turnaround',
            when: 'urine',
            code: 'SAMPLE_WOULD_SPOIL',
            message: 'Urine has to be reported within {limit} hours',
            because: 'It overgrows on the shelf, and the culture then means nothing.',
          },
          {
            kind: 'min',
            field: 'turnaround',
            message: 'The laboratory needs at least {limit} hours',
            because: 'Anyone who cannot wait for the courier should be sent to hospital.',
          },
          {
            kind: 'quota',
            field: 'clinicianId',
            message: 'That clinician has {limit} orders waiting to be drawn',
            because:
              'Labels are printed when the order is made, and a pile of them is how samples get mixed up.',
          },
          {
            kind: 'max-length',
            field: 'panel',
            message: 'The panel has to fit the tube label: {limit} characters',
            because: 'Any longer and it prints over the barcode.',
          },
          {
            kind: 'min-length',
            field: 'panel',
            message: 'Name the panel in {limit} characters or more',
            because: 'The same initials mean different tests at our two laboratories.',
          },
          {
            kind: 'word-count',
            field: 'panel',
            code: 'ONE_PANEL_PER_ORDER',
            message: 'Use {limit} words at most, and one order for each panel',
            because: 'With a list, the order looks complete as soon as the first result is in.',
          },
        ],
      },
    ),
    defineLedger(
      'fee entry',
      'A charge to a patient, or a payment that settles one.',
      {
        item: text('Private consultation', 'Travel vaccine', 'Insurance letter', 'Missed visit'),
        patientId: ref('patient'),
        amount: money(10, 400),
        insurerShare: number(10, 90, 'percent'),
        category: choice('visit', 'procedure', 'paperwork'),
      },
      {
        aka: ['cashier', 'balances', 'till'],
        features: ['statement', 'reconciliation', 'export', 'trend'],
        operations: ['reconcile', 'suggest'],
        derived: { insurerAmount: 'amount * insurerShare / 100' },
        notes: {
          insurerShare: 'What we expect them to pay. The patient owes whatever they do not.',
          item: 'The patient and the insurer both see this, so no diagnosis.',
        },
        rules: [
          {
            kind: 'overdraft',
            code: 'ACCOUNT_IN_ARREARS',
            message: 'A patient can owe {limit} at most',
            because:
              'Past this the practice manager agrees a payment plan. Urgent care is never held up for it.',
          },
          {
            kind: 'max',
            field: 'amount',
            message: 'One entry can be {limit} at most',
            because: 'Insurers refuse a lump sum, so larger bills are itemised.',
          },
          {
            kind: 'cap-when',
            field: 'amount',
            when: 'paperwork',
            message: 'Paperwork costs {limit} at most',
            because: "We follow the medical association's scale for letters and reports.",
          },
          {
            kind: 'min',
            field: 'amount',
            message: 'We do not bill less than {limit}',
            because: 'The card fee and the stamp would take most of it.',
          },
          {
            kind: 'max',
            field: 'insurerShare',
            message: 'An insurer pays {limit}% at most',
            because: 'Every policy that we accept leaves something for the patient to pay.',
          },
          {
            kind: 'min',
            field: 'insurerShare',
            message: 'Do not claim for a share under {limit}%',
            because: 'The claim costs more to file than it brings in.',
          },
          {
            kind: 'max-length',
            field: 'item',
            message: 'Keep the item to {limit} characters',
            because: 'It has one line on the receipt.',
          },
          {
            kind: 'min-length',
            field: 'item',
            message: 'Say what it is for, in {limit} characters or more',
            because: 'Patients ring up about every line that they do not understand.',
          },
        ],
      },
    ),
    defineAllocator(
      'home visit',
      'A clinician travels to someone who cannot come in.',
      {
        address: text(
          '14 Orchard Row',
          'Flat 6, Weir House',
          'Larkfield Care Home',
          '2 Chapel Lane',
        ),
        clinicianId: ref('clinician'),
        patientId: ref('patient'),
        distance: number(1, 30, 'km'),
        calloutFee: money(30, 150),
        reason: choice('post-operative', 'housebound', 'palliative'),
        keySafe: flag,
      },
      {
        aka: ['outreach', 'community', 'rounds'],
        features: ['calendar', 'export', 'utilisation', 'reminders'],
        operations: ['check-in', 'repeat', 'under-way'],
        notes: {
          distance: 'One way, from the surgery. Mileage is paid on it.',
          keySafe: 'Only whether there is one. The code is never stored here.',
        },
        rules: [
          {
            kind: 'max',
            field: 'distance',
            code: 'OUTSIDE_PRACTICE_AREA',
            message: 'We visit up to {limit} km away',
            because:
              'That is the edge of the practice area. Further out they have to register with someone nearer.',
          },
          {
            kind: 'max',
            field: 'calloutFee',
            message: 'A visit can cost {limit} at most',
            because: 'It is the fee on the notice in the waiting room, which binds us.',
          },
          {
            kind: 'cap-when',
            field: 'calloutFee',
            when: 'palliative',
            message: 'A palliative visit can cost {limit} at most',
            because:
              'The hospice fund pays up to this, and the partners will not bill a family for the rest.',
          },
          {
            kind: 'min',
            field: 'calloutFee',
            message: 'A visit costs at least {limit}',
            because: 'Any cheaper and people who could come in ask for one.',
          },
          {
            kind: 'daily-cap',
            message: 'That clinician already has {limit} visits that day',
            because: 'They are fitted in between morning and afternoon surgery.',
          },
          {
            kind: 'min-duration',
            message: 'Allow at least {limit} minutes',
            because: 'The slot has to cover getting there and back.',
          },
          {
            kind: 'opening-hours',
            message: 'Visits at that time go to the out-of-hours service',
            because:
              'Nobody visits alone unless there is someone at the surgery to notice if they do not come back.',
          },
          {
            kind: 'horizon',
            message: 'Visits can be booked {limit} days ahead',
            because: "These patients' needs change too fast to plan further.",
          },
          {
            kind: 'digit-run',
            field: 'address',
            code: 'KEY_CODE_IN_ADDRESS',
            message: 'Leave numbers of more than {limit} digits out of the address',
            because:
              'Key safe codes were being added to it, and the visit list is printed and left in cars.',
          },
          {
            kind: 'min-length',
            field: 'address',
            message: 'Give the address in {limit} characters or more',
            because: 'A locum will not know where "home" is.',
          },
        ],
      },
    ),
    defineWorkflow(
      'vaccination',
      'One dose of a vaccine, from invitation to injection.',
      {
        vaccine: text('Seasonal influenza', 'Hepatitis B', 'Shingles', 'Tetanus booster'),
        patientId: ref('patient'),
        doseNumber: number(1, 4, 'doses', 'setting'),
        observationMinutes: called('observation time', number(5, 30, 'minutes', 'setting')),
        site: choice('left-arm', 'right-arm', 'thigh'),
        dueOn: date,
      },
      {
        invite: ['due', 'invited'],
        consent: ['invited', 'consented'],
        administer: ['consented', 'given'],
        refuse: ['due', 'invited', 'refused'],
      },
      {
        aka: ['immunisation', 'jabs', 'prevention'],
        features: ['reminders', 'forecast', 'outbound', 'export'],
        operations: ['bulk-transition', 'postpone', 'duplicate'],
        notes: {
          doseNumber: 'Its place in the course. Doses given elsewhere count.',
          site: 'Recorded so that a reaction can be traced when two are given together.',
          refuse: "Only the patient's own informed no. Not answering is not a refusal.",
        },
        rules: [
          {
            kind: 'max',
            field: 'doseNumber',
            message: 'No course has more than {limit} doses',
            because: 'A yearly booster starts again from the first.',
          },
          {
            kind: 'min',
            field: 'observationMinutes',
            message: 'Observe the patient for at least {limit} minutes',
            because: 'Anaphylaxis nearly always starts in that time, and the adrenaline is here.',
          },
          {
            kind: 'max',
            field: 'observationMinutes',
            message: 'Over {limit} minutes of observation, refer to the allergy clinic',
            because: 'Someone at that much risk should not be vaccinated in a surgery.',
          },
          {
            kind: 'lead-time',
            field: 'dueOn',
            message: 'Allow {limit} days to get the vaccine in',
            because: 'The fridge is small, so most are ordered for the patient.',
          },
          {
            kind: 'date-horizon',
            field: 'dueOn',
            message: 'Doses can be planned {limit} days ahead',
            because: 'The national schedule changes, and the recall search picks up later ones.',
          },
          {
            kind: 'quota',
            field: 'patientId',
            message: 'That patient has {limit} doses due already',
            because: 'Someone that far behind needs a catch-up plan from the nurse.',
          },
          {
            kind: 'max-length',
            field: 'vaccine',
            message: 'Keep the vaccine to {limit} characters',
            because: 'The national register rejects longer names.',
          },
          {
            kind: 'min-length',
            field: 'vaccine',
            message: 'Write the vaccine out, in {limit} characters or more',
            because: 'The abbreviations for different vaccines are a letter apart.',
          },
        ],
      },
    ),
    defineCatalogue(
      'treatment',
      'Something that we can do on site, with its price.',
      {
        name: text('Ear irrigation', 'Joint injection', 'Wound dressing', 'Spirometry'),
        usualMinutes: called('duration', number(10, 60, 'minutes', 'size')),
        price: money(20, 350),
        anaesthetic: choice('none', 'local', 'topical'),
        needsChaperone: flag,
      },
      {
        aka: ['tariffs', 'procedures', 'pricing'],
        features: ['pricing', 'import', 'export'],
        operations: ['reprice', 'toggle', 'duplicate'],
        notes: {
          usualMinutes: 'With consent and cleaning up afterwards.',
          needsChaperone: 'A second member of staff has to be free as well.',
        },
        rules: [
          {
            kind: 'max',
            field: 'usualMinutes',
            message: 'A treatment can take {limit} minutes at most',
            because: 'Anything longer is day surgery, for which we are not registered.',
          },
          {
            kind: 'cap-when',
            field: 'usualMinutes',
            when: 'topical',
            message: 'Under a topical anaesthetic, {limit} minutes at most',
            because: 'The cream wears off.',
          },
          {
            kind: 'min',
            field: 'usualMinutes',
            message: 'Allow at least {limit} minutes',
            because: 'The couch has to be wiped down and the notes written, however quick it is.',
          },
          {
            kind: 'max',
            field: 'price',
            message: 'A treatment can cost {limit} at most',
            because: 'Above this insurers want to authorise each case, and there is no list price.',
          },
          {
            kind: 'min',
            field: 'price',
            message: 'A treatment costs at least {limit}',
            because: 'The sterile pack alone costs nearly that.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a treatment with that name',
            because: 'Reception quote from the name, and would give two prices.',
          },
          {
            kind: 'max-length',
            field: 'name',
            message: 'Keep the name to {limit} characters',
            because: 'It is the heading of the consent form.',
          },
          {
            kind: 'min-length',
            field: 'name',
            message: 'Write the name out, in {limit} characters or more',
            because: 'Patients consent to it by this name, so they have to understand it.',
          },
        ],
      },
    ),
  ],
};
