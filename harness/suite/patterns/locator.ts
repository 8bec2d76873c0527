import type { Locator } from '../schema/fields.js';

/** A locator in words. It is also its key in a trace. */
export function describeLocator({ role, name, text: words, label, testId, css }: Locator): string {
  const quoted = (wanted: string | string[]): string =>
    [wanted]
      .flat()
      .map((option) => `"${option}"`)
      .join(' or ');
  if (role !== undefined) return name === undefined ? role : `${role} ${quoted(name)}`;
  if (words !== undefined) return `text ${quoted(words)}`;
  if (label !== undefined) return `field ${quoted(label)}`;
  return testId === undefined ? `css \`${css}\`` : `test id "${testId}"`;
}
