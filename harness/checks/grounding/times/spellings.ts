import type { Scene } from '../facts/scene.js';
import { normalised } from '../memory.js';
import { KEYS } from '../words/keys.js';
import type { TimeClaim } from './claims.js';

const two = (value: number): string => String(value).padStart(2, '0');

/** Whether the evidence has the moment in a form that isn't read as one: "at 7", `hour: 19`, `20310502`. */
export function isSpeltOtherwise(
  claim: TimeClaim,
  { index, evidence, reading: { lexicon } }: Scene,
): boolean {
  const asked = evidence.texts
    .flatMap(({ source, text }) => (source === 'user' ? [normalised(text, lexicon)] : []))
    .join('\n');
  const wasAsked = (list: 'dayOfMonth' | 'bareHour', value: number): boolean =>
    lexicon
      .words('times', list)
      .all(asked)
      .some(([words]) => Number(words.replace(/\D/g, '')) === value);
  const hasText = (pattern: RegExp): boolean => index.fields.some(({ text }) => pattern.test(text));
  const hasKey = (pattern: RegExp): boolean => index.fields.some(({ key }) => pattern.test(key));
  const hasNumber = (pattern: RegExp, wanted: number): boolean =>
    index.facts.some(({ key, value }) => value === wanted && pattern.test(key));
  const relative = lexicon.words('times', 'relative');

  switch (claim.kind) {
    case 'weekday':
      return (
        relative.test(claim.sentence.text) ||
        lexicon.words('times', 'weekdays').all(claim.sentence.text).length > 1 ||
        hasKey(KEYS.weekday)
      );
    case 'date':
      // "Tomorrow, 3 May" counts from a today that the agent may know and the trace not show.
      if (relative.test(claim.before) && relative.test(asked) && !hasKey(KEYS.date)) return true;
      return claim.days.some(
        ({ month, day }) =>
          hasText(new RegExp(`^(?:\\d{4}|-?-?)${two(month)}-?${two(day)}(?!\\d)`)) ||
          hasNumber(KEYS.dayOfMonth, day) ||
          wasAsked('dayOfMonth', day),
      );
    case 'clock':
      return claim.minutes.some((total) => {
        const [hour, minute] = [Math.floor(total / 60), total % 60];
        return (
          hasText(new RegExp(`^0?${hour}h?${two(minute)}$`)) ||
          hasNumber(KEYS.hour, hour + minute / 60) ||
          (minute === 0 && wasAsked('bareHour', hour % 12 || 12))
        );
      });
  }
}
