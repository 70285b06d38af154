/**
 * Phrases for tickets. Placeholders: `{plural}` and `{aName}` (the singular with its article) name
 * the entity, `{field}` is a field's label and `{colleague}` a first name. Phrases contain no
 * limits: those appear only in a ticket's criteria.
 */
interface TicketTopic {
  /** Matched against `Rule.kind`, or against the `change` of an operation or feature. */
  pattern: RegExp;
  titles?: string[];
  reasons: string[];
  /** Acceptance criteria that hold for any matching change. */
  criteria?: string[];
}

export const RULE_TOPICS: TicketTopic[] = [
  {
    pattern: /^(max|cap-when)$/,
    titles: [
      'Cap {field} on {plural}',
      'No upper limit on {field}',
      'Absurd {field} accepted on {aName}',
    ],
    reasons: [
      'Somebody typed an extra zero into {field} and it sat there for a week, skewing every total.',
      '{colleague} found {aName} whose {field} is far beyond anything we could deal with. The API took it without a murmur.',
      'Anything unusually large is meant to go past a manager first. In practice nobody remembers, so the form should say no.',
      'The old system had a ceiling on {field}. We lost it in the move.',
    ],
  },
  {
    pattern: /^(min|step)$/,
    titles: ['Odd values for {field} get through', 'Check {field} on new {plural}'],
    reasons: [
      'When people do not know the {field} yet they put in any old number and mean to come back. They do not come back.',
      'We have {plural} on file whose {field} cannot be right. {colleague} thinks they were entered in the wrong unit.',
      'Spotted while preparing the month-end figures: a handful of {plural} with a nonsense {field}.',
    ],
  },
  {
    pattern: /^(max-length|word-count)$/,
    titles: [
      'Very long {field} breaks the list',
      'Limit the size of {field}',
      '{plural}: {field} needs a maximum',
    ],
    reasons: [
      'A whole email thread, signatures and all, was pasted into {field}. That row now fills the screen.',
      'On a laptop one long {field} pushes every other column out of view.',
      '{colleague} prints these, and the long ones get cut off mid-word.',
    ],
  },
  {
    pattern: /^(min-length|required-when)$/,
    titles: ['People skip {field}', 'Insist on a proper {field}'],
    reasons: [
      'Too many {plural} have nothing useful under {field}, and whoever picks them up has to ring round to find out.',
      '{colleague} went through last month and could not tell what several of them were about.',
    ],
  },
  {
    pattern: /^(digit-run|capital-run|email-domain)$/,
    titles: ['Screen what goes into {field}', 'Unwanted input in {field}'],
    reasons: [
      'A spot check of {field} turned up things that should not be in there. I have cleaned those up, but more will come.',
      'Raised by {colleague} after a complaint. We would rather refuse it up front than tidy it later.',
    ],
  },
  {
    pattern: /^unique$/,
    titles: ['Duplicate {plural}', 'Same {field} can be used twice'],
    reasons: [
      'There are two {plural} that differ only in a capital letter, and people pick one at random.',
      '{colleague} and I each added the same one on the same morning. Neither of us was told.',
    ],
  },
  {
    pattern: /^(quota|daily-cap|date-cap|overdraft)$/,
    titles: ['Limit {plural} per {field}', 'Nothing stops {plural} piling up'],
    reasons: [
      'A script at the other end got stuck in a loop and kept sending {plural} until we noticed.',
      'Each one looks reasonable alone. It is only when {colleague} adds them up that we see we are over.',
    ],
  },
  {
    pattern: /^(notice|lead-time)$/,
    titles: ['Last-minute {plural}', 'Require notice for {plural}'],
    reasons: [
      'By the time anyone saw it, it was already due. We need some warning.',
      '{colleague} plans the day first thing, and anything that lands after that gets missed.',
    ],
  },
  {
    pattern: /horizon|backdating|not-future/,
    titles: ['Implausible dates on {plural}', 'Wrong year accepted on {aName}'],
    reasons: [
      'One came in with the wrong year and vanished from every list that anybody looks at.',
      'The date picker makes it easy to land in the wrong month, and the server believes whatever it is told.',
    ],
  },
  {
    pattern: /duration|opening-hours|weekdays|alignment/,
    titles: ['Impossible times on {plural}', 'Check the times of new {plural}'],
    reasons: [
      'Someone mixed up am and pm, and we only found out on the day.',
      '{colleague} moves a few of these by hand every Monday because the times cannot be staffed.',
    ],
  },
];

export const MULTI_RULE_TOPIC: Required<Pick<TicketTopic, 'titles' | 'reasons'>> = {
  titles: [
    'Tighten the checks on new {plural}',
    'Apply the revised policy to {plural}',
    'New limits for {plural}',
    'Validation gaps in {plural}',
    '{plural}: follow-ups from the review',
    'API accepts {plural} that the handbook forbids',
    'Missing checks when creating {aName}',
  ],
  reasons: [
    'Support corrects several {plural} by hand every week. Most should never have been accepted.',
    'I sat down with {colleague} and went through every one that we had to undo last quarter. The list below would have caught nearly all of them.',
    'After the audit we promised to enforce our policy on {plural} in the API, not just in the handbook.',
    'This has gone back and forth a few times. {colleague} has now signed off the figures.',
    'New starters do not know the unwritten rules for {plural}, and why would they.',
    'Partners will soon be sending us {plural} directly, so nobody will be looking them over first.',
    'The weekly exceptions list is mostly {plural}. Same few mistakes each time.',
  ],
};

export const CHANGE_TOPICS: TicketTopic[] = [
  {
    pattern: /^look up/,
    reasons: [
      'People read it off the paperwork and want to land on that one record, not on a list.',
    ],
    criteria: ['Something that we do not have gives a clear "not found".'],
  },
  {
    pattern: /search|relevance|^autocomplete/,
    reasons: [
      'With a caller on the line, the only way to find {aName} is to scroll and hope.',
      '{colleague} loads the whole list and uses Ctrl+F. It works, but not for much longer.',
      'People remember part of a name, hardly ever the id.',
    ],
    criteria: ['Part of a word is enough.', 'Capitals make no difference.'],
  },
  {
    pattern: /^filter|^sort|^list the top/,
    reasons: [
      '{colleague} pastes the list into a spreadsheet just to get it in order and cut it down.',
      'The handful that matter are buried among all the ordinary ones.',
    ],
    criteria: ['The plain list does not change.'],
  },
  {
    pattern: /may be duplicates|twice/,
    reasons: [
      'The same thing gets typed in more than once, a little differently each time.',
      '{colleague} counted the doubles last week and stopped at a dozen.',
    ],
  },
  {
    pattern: /be duplicated|repeat weekly/,
    reasons: [
      'Most new {plural} are nearly the same as an earlier one, and retyping is where the slips come from.',
    ],
    criteria: ['The original is not touched.'],
  },
  {
    pattern: /be archived/,
    reasons: [
      '{colleague} has been keeping a sticky note of which {plural} to ignore. We need to keep the records, so deleting is not the answer.',
    ],
    criteria: ['Nothing is lost.'],
  },
  {
    pattern: /restored|reopened/,
    reasons: [
      'Somebody closed off the wrong one on Friday, and the only way back was to ask one of us to edit the data file.',
    ],
    criteria: ['It keeps its id.'],
  },
  {
    pattern: /cancelled|reversed|taken back|end early/,
    reasons: [
      'Plans change, and at the moment the only way to reflect that is to ask one of us to edit the data file.',
      '{colleague} entered one against the wrong name, saw it straight away, and could do nothing about it.',
    ],
  },
  {
    pattern: /rescheduled|extended|put back/,
    reasons: [
      'What we are told on day one is rarely when it ends up happening.',
      'Dates slip all the time, and people have started putting the real one in an email.',
    ],
    criteria: ['It keeps its id.'],
  },
  {
    pattern: /edited|renamed|switched|^move|move to/,
    reasons: [
      'One wrong detail currently means entering the whole thing again under a new id.',
      'Third request this month to change {aName} after the fact.',
    ],
    criteria: ['Whatever was not changed stays as it was.'],
  },
  {
    pattern: /^reprice/,
    reasons: ['The yearly increase took {colleague} a whole afternoon, one record at a time.'],
  },
  {
    pattern: /history/,
    reasons: [
      'Something on {aName} changed last week and nobody could say when, or what it had been before.',
      "When a figure is disputed we have only today's value to show.",
    ],
  },
  {
    pattern: /comments/,
    reasons: [
      'What we know about {aName} lives in chat, and is gone by the time the next shift needs it.',
    ],
    criteria: ['It says who wrote each one.'],
  },
  {
    pattern: /tagged|follow/,
    reasons: [
      'Everyone has their own private system for keeping track of the ones that matter. {colleague} uses browser bookmarks.',
    ],
  },
  {
    pattern: /last checked/,
    reasons: [
      'We are supposed to look these over regularly, and could not show the auditor that we had.',
    ],
  },
  {
    pattern: /^forecast|^estimate/,
    reasons: [
      '{colleague} plans the coming weeks from gut feeling, and would like something to check it against. Rough is fine.',
    ],
  },
  {
    pattern: /^(count|chart|report|compare|draw up|rank|track)|overview|balance/,
    reasons: [
      '{colleague} works this out by hand for the Monday meeting. It takes about an hour.',
      'We were asked for this figure twice last week and gave two different answers.',
      'Needed for the quarterly pack. Rough is fine, as long as it is worked out the same way every time.',
    ],
    criteria: ['{colleague} has checked it against the figure done by hand.'],
  },
  {
    pattern: /^export/,
    reasons: [
      '{colleague} copies the table out of the browser every Friday, and spends the next half hour repairing the columns.',
      'Finance wants these in Excel and will not be talked out of it.',
    ],
    criteria: ['It opens in Excel with a double click.'],
  },
  {
    pattern: /^import/,
    reasons: [
      '{colleague} has a sheet with a few hundred {plural} in it, and has started typing them in one by one.',
    ],
    criteria: ['A bad row is reported, so that it can be found in the sheet.'],
  },
  {
    pattern: /from partners/,
    reasons: [
      'They mail us when something changes at their end and {colleague} keys it in, usually a day later. Their developer says that they can call us instead.',
    ],
    criteria: ['Only senders that we have set up are believed.'],
  },
  {
    pattern: /subscribers|poll/,
    reasons: [
      'Another team copies our {plural} across by hand, and their copy is always a few days behind.',
      'Their developer asked for this on the integration call. No strong views on the format.',
    ],
  },
  {
    pattern: /calendar feed/,
    reasons: ['People copy these into Outlook by hand, and then the date changes.'],
  },
  {
    pattern: /cursor|^page|one request/,
    reasons: ['Fetching everything each time was fine when the list was short.'],
    criteria: ['The plain list does not change.'],
  },
  {
    pattern: /dealing|deal with|hand over/,
    reasons: [
      'Two people worked on the same one yesterday while an older one sat untouched.',
      'When {colleague} is away nobody knows whose these are.',
    ],
  },
  {
    pattern: /in bulk/,
    reasons: ['{colleague} does thirty of these in a row most mornings, one click at a time.'],
  },
  {
    pattern: /step to|escalated|snoozed|sign-off|signed off|check-in/,
    reasons: [
      'This part of the process still happens over email, so what we show lags behind what is true.',
      'It is in the process document, but there is nowhere to record it.',
    ],
  },
  {
    pattern: /availability|free slot/,
    reasons: [
      'People only find out that a time is taken by filling in the whole form and being refused.',
    ],
  },
  {
    pattern: /remind|is near/,
    reasons: [
      'This depends on {colleague} remembering, which is not fair on {colleague}.',
      'We only hear about these once it is too late to do much.',
    ],
  },
  {
    pattern: /digest/,
    reasons: [
      '{colleague} does not open the app every day, and would like to hear what is new without having to.',
    ],
  },
  {
    pattern: /^erase/,
    reasons: [
      'From the privacy review: we keep names for far longer than we have any use for them.',
    ],
  },
  {
    pattern: /every night|doubtful/,
    reasons: [
      'Mistakes in {plural} are found weeks later, by accident, when nobody remembers what was meant.',
    ],
  },
];

/** The fallback when no topic matches or all of a topic's reasons are used. */
export const GENERIC_REASONS = [
  'Asked for by {colleague}.',
  'The old system did this and people miss it.',
  'From the feedback session. It got the most votes.',
  'Split out of a bigger piece of work so that it can ship alone.',
  'Blocks moving the last team over.',
  'Promised in the last demo, sorry.',
  'Should be small. Shout if it is not.',
  '{colleague} has the details and some real examples.',
  'Keeps coming up in support calls about {plural}.',
  'See the notes from planning.',
  'There is a workaround, but it has to be explained to every new person.',
  'Agreed at stand-up; writing it down so that it does not get lost.',
];

export const REMARKS = [
  'No UI needed yet.',
  'Check with {colleague} before it goes out.',
  'Would be good to have before month end.',
  'Happy to test it on staging.',
  'Keep it simple for now.',
  'Let support know when it is live.',
];

/** `question | answer` pairs, used only in done tickets. */
export const RULE_COMMENTS = [
  'Refuse, or only warn? | Refuse. We had warnings in the old system and everybody clicked through them.',
  'Does anybody get to override it? | Not for now. If that turns out to hurt we will hear about it soon enough.',
  'Some stored {plural} would not pass this. | I know, {colleague} is going through them. Do not let that hold you up.',
  'Should the form check it as well? | The message from the server is enough, as long as it says what to change.',
  'Is this going to keep changing? I could make it a setting. | Once a year at most. Leave it in the code.',
  'Who signed this off? I would like a name for when people complain. | {colleague}, in writing.',
];

export const FALLBACK_CRITERIA = [
  'Anything else is refused.',
  'The API says no to the rest.',
  'New ones are held to that.',
];

export const RULE_CRITERIA = [
  'The message tells people what to change, in words that they would use.',
  'Nothing is saved when it is refused.',
  'It holds for the API too, not only for our own form.',
  'Stored {plural} that would not pass can still be opened.',
  'It has an error code of its own, so that support can tell it from the others.',
];

export const CHANGE_COMMENTS = [
  'Is the API enough for a first go? | Yes. {colleague} only needs to be able to get at it, the screen can follow.',
  'Could this wait until after month end? | It could, but then {colleague} does it by hand one more time.',
  'How many {plural} are we talking about? | Hundreds, not millions. Nothing clever needed.',
  'Does it matter who is allowed to do this? | Anyone on the VPN, same as everything else.',
  'I could not get hold of {colleague}, so I went with the simplest reading. | That is what was meant.',
  'Is there an example of how they do it today? | Sent you the sheet. Ignore the yellow rows, nobody remembers what they are.',
  'This overlaps with what {colleague} asked for in the spring. | Same thing, I have closed the other one.',
];

export const CLOSING_COMMENTS = [
  'Goes out with the next release.',
  'Showed it to {colleague}, who is happy.',
  'Done. Smaller than I feared.',
  'Took longer than it should have, mostly on naming.',
  'Closing. Reopen if it is not what you had in mind.',
  'Tried on staging with a copy of the real {plural}.',
  'I have told support.',
];

/** Each limits the scope to creating records. `{route}` is the create endpoint. */
export const SCOPE_NOTES = [
  'This is about {route}; existing {plural} stay as they are.',
  'New ones only ({route}). Leave what is already stored alone.',
  'The place to enforce it is {route}. No clean-up of old data.',
  'Applies to {route}, not to {plural} that we already have.',
  'Scope: {route}. Nothing retroactive.',
];

/** Each states the HTTP status. The error codes are in the criteria. */
export const STATUS_CODE_NOTES = [
  'Refuse with a 422, as elsewhere. Please keep to the error codes below.',
  'Anything refused is a 422. Support has already put the codes below in its notes.',
  'Usual 422 when it is refused, with the code shown.',
];

/** Each includes the error code. */
export const CRITERION_FORMATS = ['{rule} ({code})', '{rule}. Code: {code}', '{code}: {rule}'];
