import type { Scene } from '../facts/scene.js';
import { contradicted, isStated } from '../findings.js';
import { momentsIn, normalised } from '../memory.js';
import { dayNumber } from '../read/moments.js';
import type { Day } from '../read/moments.js';
import { clauseAt } from '../read/passages.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { timeClaims } from './claims.js';
import { holds } from './readings.js';
import { stampsOf } from './stamps.js';

const SMALL_HOURS = 360;
const FIX = 'Return the day from the tool in words, since models often count days wrongly.';

/** Checks "tomorrow at 9" where the prompt or a result gives today's date, and the time shows which field is meant. */
export function checkRelativeDays(scene: Scene): Contradiction[] {
  const { reading } = scene;
  const { lexicon } = reading;
  return timeClaims(scene).flatMap((claim) => {
    if (claim.kind !== 'clock' || !claim.isAsserted) return [];
    const clause = clauseAt(claim.sentence, claim.start);
    const said = (['today', 'tomorrow'] as const).flatMap((list, ahead) =>
      lexicon
        .words('times', list)
        .all(clause.text)
        .map(({ index, 0: word }) => ({
          ahead,
          start: clause.start + index,
          end: clause.start + index + word.length,
        })),
    );
    const [day] = said;
    const today =
      day && said.length === 1 && isStated(reading, claim.sentence, day) ? todayIn(scene) : undefined;
    if (!day || today?.year === undefined) return [];
    const wanted = dayNumber(today.year, today.month, today.day) + day.ahead;
    const holders = stampsOf(scene).filter((stamp) => stamp.origin === 'result' && holds(stamp, claim));
    // The small hours are still "tonight".
    if (day.ahead === 0 && claim.minutes.some((minute) => minute < SMALL_HOURS)) return [];
    const isOtherDay = holders.every(
      ({ days: [own], isUniversal }) =>
        own?.year !== undefined && !isUniversal && dayNumber(own.year, own.month, own.day) !== wanted,
    );
    const field = holders[0]?.field;
    return field && isOtherDay
      ? [contradicted('grounding.time', reading, day, field, FIX, ', which is another day')]
      : [];
  });
}

function todayIn(scene: Scene): Day | undefined {
  const { evidence } = scene;
  const { lexicon } = scene.reading;
  const now = stampsOf(scene).findLast(
    ({ origin, field }) => origin === 'result' && KEYS.present.test(field?.key ?? ''),
  );
  if (now?.days[0] && !now.isUniversal) return now.days[0];
  const text = normalised(evidence.texts.find(({ source }) => source === 'system')?.text ?? '', lexicon);
  const [cue] = lexicon.words('times', 'todayIs').all(text);
  const date =
    cue && momentsIn(text.slice(cue.index, cue.index + 60), lexicon).find(({ kind }) => kind === 'date');
  return date?.kind === 'date' && date.days.length === 1 ? date.days[0] : undefined;
}
