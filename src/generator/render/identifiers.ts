const RESERVED_WORDS = `arguments await break case catch class const continue debugger default
  delete do else enum eval export extends false finally for function if implements import in
  instanceof interface let new null package private protected public return static super switch
  this throw true try typeof var void while with yield`;

/** JavaScript's reserved words plus the whitespace-separated `names`. */
export const createReservedNames = (names: string): Set<string> =>
  new Set(`${RESERVED_WORDS} ${names}`.split(/\s+/));
