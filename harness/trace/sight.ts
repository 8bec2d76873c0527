import { sameJson } from '../base/json.js';
import type { Sight } from './events.js';

/** Whether something has appeared at a locator, or what was there now reads differently. */
export function hasChanged(before: Sight, after: Sight): boolean {
  const content = ({ found, visible, text, fields }: Sight): unknown => ({ found, visible, text, fields });
  return after.found && !sameJson(content(before), content(after));
}
