import { sameJson } from '../base/json.js';
import type { ElementState, Field } from './events.js';

/** Whether an element has appeared at a locator, or has changed. */
export function hasChanged(before: ElementState, after: ElementState): boolean {
  const content = ({ found, visible, text, fields }: ElementState): unknown => ({
    found,
    visible,
    text,
    fields,
  });
  return after.found && !sameJson(content(before), content(after));
}

export function visibleFields({ fields = [] }: ElementState): Field[] {
  return fields.filter(({ type }) => type !== 'hidden');
}
