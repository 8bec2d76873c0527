import type { Locator } from '../../../suite/schema/fields.js';
import type { ownLocators as locatorsOf } from '../../in-page/own-locators.js';

export interface ElementDescription {
  role: string;
  name: string;
  /** Leads back to the element. */
  locator: Locator;
}

/** Elements have these two only in a browser that `launchOwnBrowser` started. */
export type Named = Element & { computedRole?: string | null; computedName?: string | null };

/**
 * Describes an element while an event is on its way to it. `locatorFor` would be too late, since the event may remove
 * the element or its page. Sent as source text.
 */
export function describeElement(element: Named, ownLocators: typeof locatorsOf): ElementDescription {
  const ROLES =
    /^(?:button|link|textbox|searchbox|checkbox|radio|combobox|listbox|spinbutton|slider|switch|tab|option|menuitem\w*)$/;
  const nameOf = (each: Named): string => (each.computedName ?? '').replace(/\s+/g, ' ').trim();
  const [role, name] = [element.computedRole || 'generic', nameOf(element)];
  const root = element.getRootNode() as Document | ShadowRoot;
  const hasTwin = [...root.querySelectorAll<Named>(`${CSS.escape(element.localName)}, [role]`)].some(
    (other) =>
      other !== element && other.checkVisibility() && other.computedRole === role && nameOf(other) === name,
  );
  const { named, structural } = ownLocators(element);
  const [locator = { css: element.localName }] = [
    ...(ROLES.test(role) && name !== '' && name.length <= 80 && !hasTwin ? [{ role, name }] : []),
    // Twins may share a test id or a label too.
    ...named.filter(({ css }) => css !== undefined || !hasTwin),
    ...structural,
  ];
  return { role, name: name.slice(0, 200), locator };
}
