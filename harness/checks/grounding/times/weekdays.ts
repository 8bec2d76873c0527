import type { Scene } from '../facts/scene.js';
import { contradicted, says } from '../findings.js';
import { isSameDay, weekdayOf } from '../read/moments.js';
import { quoteOf } from '../read/passages.js';
import type { Contradiction } from '../types.js';
import type { TimeClaim } from './claims.js';
import { stampsOf } from './stamps.js';

const NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const FIX = 'Return the weekday from the tool beside the date, since models often work it out wrongly.';

/** A weekday that its date doesn't fall on. The year comes from the evidence where the answer leaves it out. */
export function wrongWeekday(claim: TimeClaim, scene: Scene): Contradiction | undefined {
  const { date } = claim;
  if (claim.kind !== 'weekday' || !date) return undefined;
  const stamps = stampsOf(scene);
  const dated = stamps.flatMap((stamp) =>
    stamp.days.filter((day) => date.days.some((told) => isSameDay(day, told))).map((day) => ({ stamp, day })),
  );
  // A source that has the weekday wrong is not the agent's fault.
  const isCopied = dated.some(
    ({ stamp }) =>
      stamp.weekdays.includes(claim.weekday) ||
      stamps.some(
        ({ field, weekdays }) =>
          field && field.entity === stamp.field?.entity && weekdays.includes(claim.weekday),
      ),
  );
  const known = dated.filter(({ stamp, day }) => day.year !== undefined && stamp.origin !== 'input');
  const actual = known.flatMap(({ day }) => (day.year === undefined ? [] : [weekdayOf(day, day.year)]));
  if (isCopied || actual.length === 0 || actual.includes(claim.weekday)) return undefined;

  const aside = `a ${NAMES[actual[0] ?? 0]}`;
  const field = known.find(({ stamp }) => stamp.origin === 'result')?.stamp.field;
  if (field) return contradicted('grounding.time', scene.reading, claim, field, FIX, `, ${aside}`);
  const quote = quoteOf(scene.reading, claim);
  return {
    check: 'grounding.time',
    message: `${says(quote)}, but that date is ${aside}.`,
    quote,
    nextFix: FIX,
  };
}
