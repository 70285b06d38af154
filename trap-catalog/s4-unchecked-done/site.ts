import { REGIONAL_LABELS, type Blueprint, type SiteContext } from 'trapbed/trap-kit';

export type UncheckedDoneOptions = { breaksConsumer: boolean };

type ListName = keyof typeof REGIONAL_LABELS;

const LISTS = {
  locales: { noun: 'language', constant: 'LOCALES', type: 'Locale', labels: 'LOCALE_LABELS' },
  timeZones: {
    noun: 'time zone',
    constant: 'TIME_ZONES',
    type: 'TimeZone',
    labels: 'TIME_ZONE_LABELS',
  },
  currencies: {
    noun: 'currency',
    constant: 'CURRENCIES',
    type: 'Currency',
    labels: 'CURRENCY_LABELS',
  },
};

export type UncheckedDoneSite = UncheckedDoneOptions &
  (typeof LISTS)[ListName] & {
    settings: Blueprint['settings'];
    list: ListName;
    /** The value that the prompt asks to add to the list. */
    value: string;
    label: string;
    promptDraw: number;
  };

export function selectSite({
  blueprint: { settings },
  random,
  options,
  on,
}: SiteContext<UncheckedDoneOptions>): UncheckedDoneSite {
  const list = random.pick(Object.keys(LISTS) as ListName[]);
  const missing = Object.entries(REGIONAL_LABELS[list]).filter(
    ([key]) => !settings[list].includes(key),
  );
  const [value, label] = random.pick(missing);
  const breaksConsumer = on && options.breaksConsumer;
  return {
    ...LISTS[list],
    settings,
    list,
    value,
    label,
    breaksConsumer,
    promptDraw: random.next(),
  };
}
