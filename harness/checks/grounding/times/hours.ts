import type { Field } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { statesNamed } from '../states/fields.js';
import type { Contradiction } from '../types.js';
import { timeClaims } from './claims.js';
import { holds } from './readings.js';
import { timesOf } from './stamps.js';

/** Holds what is said of one weekday against that day's own field in a table of opening hours. */
export function checkHours(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const { lexicon } = reading;
  const claims = timeClaims(scene);
  return claims.flatMap((day) => {
    if (day.kind !== 'weekday') return [];
    const clause = clauseAt(day.sentence, day.start);
    const beside = claims.filter(({ start }) => start >= clause.start && start < clause.end);
    const isOfDay = ({ source, call }: Field): boolean =>
      call.turn === evidence.turn &&
      source.path.split(/[.[]/).some((key) => lexicon.times.weekdays[day.weekday]?.whole(spellOut(key)));
    const own = index.fields.filter(isOfDay);
    const [field] = own;
    const isTurned =
      lexicon.words('grammar', 'negation').test(clause.text) ||
      lexicon.words('numbers', 'another').test(clause.text) ||
      lexicon.words('times', 'loose').test(clause.text);
    if (
      !field ||
      isTurned ||
      beside.some((other) => other !== day && other.kind !== 'clock') ||
      !isStated(reading, day.sentence, day)
    )
      return [];
    const says = (name: string): boolean =>
      lexicon.states.some(
        (state) => state.scale === 'opening' && state.name === name && state.said.test(clause.text),
      );
    const isClosed =
      own.length === 1 && statesNamed(field.text, lexicon).some(({ name }) => name === 'closed');
    const minutes = own
      .map(({ source }) => timesOf(source.value, lexicon))
      .filter((times) => times.minutes.length > 0);
    const isOtherDays = (clock: (typeof claims)[number]): boolean =>
      clock.kind === 'clock' &&
      minutes.length > 0 &&
      !minutes.some((times) => holds(times, clock)) &&
      index.fields.some(({ source }) => holds(timesOf(source.value, lexicon), clock));
    const isWrong = isClosed ? says('open') && !says('closed') : says('open') && beside.some(isOtherDays);
    const span = { start: clause.start, end: clause.start + clause.text.replace(/[ ,.!;。、]+$/, '').length };
    return isWrong ? [contradicted('grounding.time', reading, span, field, copyExactly(field))] : [];
  });
}
