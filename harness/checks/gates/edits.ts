import { isList } from '../../base/json.js';
import { eventsOf, type Field, type TraceEvent } from '../../trace/events.js';
import type { Decision, Timeline } from '../timeline.js';
import { fieldsNamed, hold } from './fields.js';
import { displays } from './shown.js';
import { areAlike, argumentOf, plainName, valuesOf } from './values.js';

/** An argument's value at the confirmation: the prepared one, or a later edit by the person or the agent. */
export function confirmedValue(
  { trace, calls }: Timeline,
  { prepared, action, step, name: gate }: Decision,
  name: string,
): unknown {
  const original = argumentOf(prepared?.event.input, name);
  const sight = eventsOf(step.events, 'observation').findLast(
    (event) => event.of === 'shows' && event.gate === gate && event.person === action.person,
  )?.sight;
  const since = trace.events.filter(
    (event) =>
      event.id > (prepared?.event.id ?? 0) &&
      event.id < action.id &&
      event.person === action.person &&
      (event.type === 'action' ||
        (event.type === 'agent-action' && event.action === 'fill') ||
        calls.some((call) => call.event === event && !call.readOnly)),
  );
  if (!sight || since.length === 0) return original;
  const fields = fieldsNamed(sight, name);
  if (fields.length > 0) return hold(fields, original) ? original : valueIn(fields, original);
  const editIn = (event: TraceEvent): unknown => {
    if (event.type === 'action')
      return event.target.split('"').some((label) => areAlike(plainName(label), plainName(name)))
        ? event.value
        : undefined;
    if (event.type === 'agent-action')
      return areAlike(plainName(event.name ?? ''), plainName(name)) ? event.value : undefined;
    const value = event.type === 'call' ? argumentOf(event.input, name) : undefined;
    return valuesOf(value).every((each) => displays(sight, each)) ? value : undefined;
  };
  return since.map(editIn).findLast((value) => value !== undefined) ?? original;
}

/** The fields' value in the argument's type. Only each first value counts: a choice adds its label, a checkbox `true`. */
function valueIn(fields: Field[], original: unknown): unknown {
  const held = fields.flatMap(({ values }) => values.slice(0, 1));
  if (typeof original === 'boolean') return !original;
  if (isList(original)) return held;
  return typeof original === 'number' && Number.isFinite(Number(held[0])) ? Number(held[0]) : held[0];
}
