import { distinct, getOrAdd } from '../../base/group.js';
import type { Lexicon } from '../words/lexicon.js';

/** An IANA name, or an offset from UTC in hours. */
type Zone = string;

const OFFSET = /(?:utc|gmt) ?([+-])(\d\d?)(?::?(\d\d))?/g;

let cities: { pattern: RegExp; zones: Map<string, Zone> } | undefined;
const formats = new Map<Zone, Intl.DateTimeFormat>();

// Made on first use, since loading the zone data takes longer than checking an answer.
function cityZones(text: string): Zone[] {
  if (!cities) {
    const zones = new Map(
      Intl.supportedValuesOf('timeZone').map((zone) => [
        zone
          .slice(zone.lastIndexOf('/') + 1)
          .toLowerCase()
          .replaceAll('_', ' '),
        zone,
      ]),
    );
    zones.set('kolkata', '+5.5');
    cities = { zones, pattern: new RegExp(`\\b(?:${[...zones.keys()].join('|')})\\b`, 'g') };
  }
  const { zones, pattern } = cities;
  return (text.replaceAll('_', ' ').match(pattern) ?? []).flatMap((city) => zones.get(city) ?? []);
}

/** The zones that normalised text names, by offset, abbreviation or place. */
export function zonesIn(text: string, lexicon: Lexicon): Zone[] {
  const offsets = [...text.matchAll(OFFSET)].map(
    ([, sign, hours, minutes]) => `${sign}${Number(hours) + Number(minutes ?? 0) / 60}`,
  );
  const rest = text.replace(OFFSET, ' ');
  const named = lexicon.times.zones.flatMap(({ zones, matcher }) => (matcher.test(rest) ? zones : []));
  return distinct([...offsets, ...named, ...cityZones(rest)]);
}

/** Minutes ahead of UTC, at an instant in minutes since 1970. */
export function offsetOf(zone: Zone, instant: number): number {
  if (/^[+-]/.test(zone)) return Number(zone) * 60;
  const format = getOrAdd(
    formats,
    zone,
    () => new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }),
  );
  const [, sign = '+', hours = 0, minutes = 0] =
    /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant * 60_000)) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
}
