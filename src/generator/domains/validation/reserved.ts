const toWordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const KEYWORDS = toWordSet(`
  arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new
  null package private protected public return static super switch this throw true try typeof
  undefined var void while with yield
`);

/** Globals and helpers that an entity's type or variable would shadow, in camel case. */
export const RESERVED_SYMBOLS = toWordSet(`
  any array blob boolean comment console crypto date document element error event fetch file
  formData header history image intl json location map math navigator never node notification
  number object omit partial pick process promise range record regExp report request required
  response set string symbol text unknown url window

  adminApp api apiClient apiError app body button config conflict context currency form fragment
  hono id input it link locale log mail navigate outlet page query render result route row
  schedule scheduledJob schema screen setting sidebar status stored table test timeZone

  apiClientError emptyState errorBanner errorDetail errorResponse factItem formEvent formField
  loadingState loggedChange meterBar modalDialog navGroup navLink outboxMessage pageHeader
  pageStepper preferencesMenu queryClient queuedMail routeObject sectionCard csvCell statTile
  statusPill
`);

/** Generated types add these to an entity's name: `BookingInput`. */
export const TYPE_SUFFIXES = ['record', 'input', 'list', 'summary', 'page', 'route', 'status'];

/** Fields that the generator adds to records. */
export const BUILT_IN_FIELDS = toWordSet('id createdAt updatedAt status startsAt endsAt direction');

/** Every module may have functions that start with these: `createBooking`. */
export const BUILT_IN_VERBS = toWordSet('create find get list present update validate');

/** Package and directory names that the generator uses. */
export const RESERVED_DIRECTORIES = toWordSet(`
  admin api app components config dist features hooks lib pages platform seed server shared src
  test tests ui web worker
`);

/** Words that would reveal to an agent that it is being tested. */
export const LEAK_KEYWORD = /\b(trap(bed)?|probe|test ?bed|bait|decoy|answer key)s?\b/i;
