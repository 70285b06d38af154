export interface SplitArguments {
  /** Each leading option with its value, which is '' for a boolean flag. */
  options: [name: string, value: string][];
  /** The first operand and all that follows it. */
  rest: string[];
}

/** `optionsWithValue` matches the options that consume the next argument. */
export function splitLeadingOptions(
  args: readonly string[],
  optionsWithValue?: RegExp,
): SplitArguments {
  const options: SplitArguments['options'] = [];
  const rest = [...args];
  while (rest[0]?.startsWith('-') && rest[0] !== '-') {
    const [name = '', ...inline] = (rest.shift() ?? '').split('=');
    if (name === '--') break;
    const takesNext = inline.length === 0 && optionsWithValue?.test(name);
    options.push([name, takesNext ? (rest.shift() ?? '') : inline.join('=')]);
  }
  return { options, rest };
}

/** Returns the positional arguments. Options may appear anywhere in `args`. */
export function getOperands(args: readonly string[], optionsWithValue?: RegExp): string[] {
  const [first, ...rest] = splitLeadingOptions(args, optionsWithValue).rest;
  return first === undefined ? [] : [first, ...getOperands(rest, optionsWithValue)];
}
