import { eventsOf, type TraceEvent } from '../../trace/events.js';
import type { Timeline } from '../timeline.js';
import type { Decision } from './decisions.js';
import { displays, fieldsNamed } from './shown.js';
import { argumentOf, plainName, sameValue, valuesOf } from './values.js';

/** An argument as the person confirmed it: as it was prepared, or as they or the agent have changed it since. */
export function confirmedValue(
  { trace }: Timeline,
  { prepared, action, step, name: gate }: Decision,
  name: string,
): unknown {
  const sight = eventsOf(step.events, 'observation').findLast(
    (event) => event.of === 'shows' && event.gate === gate && event.person === action.person,
  )?.sight;
  const editIn = (event: TraceEvent): unknown => {
    if (!sight || event.person !== action.person) return undefined;
    if (event.type === 'call') {
      const value = argumentOf(event.input, name);
      return valuesOf(value).every((each) => displays(sight, each)) ? value : undefined;
    }
    if (event.type !== 'action' || event.action !== 'fill') return undefined;
    const isItsField =
      event.target.split('"').some((label) => plainName(label) === plainName(name)) ||
      fieldsNamed(sight, name).some(({ values }) => values.some((each) => sameValue(each, event.value)));
    // A choice is made by its label, and sent by its value.
    const chosen = fieldsNamed(sight, name).find(({ type }) => type === 'select-one')?.values[0];
    return isItsField && event.value !== undefined ? (chosen ?? event.value) : undefined;
  };
  const since = trace.events.filter(({ id }) => id > (prepared?.event.id ?? 0) && id < action.id);
  return (
    since.map(editIn).findLast((value) => value !== undefined) ?? argumentOf(prepared?.event.input, name)
  );
}
