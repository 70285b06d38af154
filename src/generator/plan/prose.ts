/** `a booking`, `an invoice`. */
export const addArticle = (noun: string): string =>
  `${/^([aeio]|u(?!ni|s[aeu]|ti)|hour)/.test(noun) ? 'an' : 'a'} ${noun}`;

/** `1 day`, `2 days`. */
export const formatCount = (count: number, unit: string): string =>
  `${count} ${unit}${count === 1 ? '' : 's'}`;

/** Makes domain text safe inside a comment or a template literal. */
export const sanitizeProse = (text: string): string =>
  text
    .replace(/[\s⟦¦⟧]+/g, ' ')
    .replaceAll('*/', '* /')
    .replace(/[`\\]/g, "'")
    .replace(/\$(?=[A-Za-z{])/g, '$ ');

/** Whether `unit` is a unit of measurement (`kg`) rather than a counted noun (`floors`). */
export const isMeasurementUnit = (unit: string): boolean =>
  /^(?:(?:second|minute|hour|day|week|month|year|tonne|litre|degree|(?:square )?metre)s|.*[^se])$/.test(
    unit,
  );
