import type { Locator } from '../../suite/schema/fields.js';

/** `named` rest on what a developer wrote for this element, and `structural` on its styling or place. */
export interface OwnLocators {
  named: Locator[];
  structural: Locator[];
}

/** The locators other than a role that may lead to an element, best first. It is sent as source text. */
export function ownLocators(element: Element): OwnLocators {
  const root = element.getRootNode() as Document | ShadowRoot;
  const tag = element.localName;
  const alone = (selectors: string[]): Locator[] =>
    selectors.filter((css) => root.querySelectorAll(css).length === 1).map((css) => ({ css }));
  // Frameworks make up ids and classes such as `:r1:` and `css-1x9f3a`, which change with each build.
  const isWritten = (word: string | null): word is string =>
    word !== null && /^\p{L}[\p{L}_.[\]-]*\d?$/u.test(word) && !/^(?:css|sc|svelte|jsx|ng)-|__/.test(word);
  const attributes = ['toolname', 'name', 'data-test', 'data-cy', 'data-action'].flatMap((name) => {
    const value = element.getAttribute(name);
    return isWritten(value) ? `${tag}[${name}="${value}"]` : [];
  });
  const testId = element.getAttribute('data-testid');
  const label = (element as Partial<HTMLInputElement>).labels?.[0]?.textContent.trim();
  const pathTo = (each: Element): string => {
    if (isWritten(each.id)) return `#${CSS.escape(each.id)}`;
    const twins = [...(each.parentNode?.children ?? [])].filter(
      (other) => other.localName === each.localName,
    );
    const step = each.localName + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(each) + 1})` : '');
    return each.parentElement && each.localName !== 'body' ? `${pathTo(each.parentElement)} > ${step}` : step;
  };
  const classes = [...element.classList].filter(isWritten).map((name) => `${tag}.${CSS.escape(name)}`);
  return {
    named: [
      ...(testId && !/\d\d/.test(testId) ? [{ testId }] : []),
      ...(label && !/\d/.test(label) ? [{ label }] : []),
      ...alone([...(isWritten(element.id) ? [pathTo(element)] : []), ...attributes]),
    ],
    structural: alone([...(/^(?:div|span|p|a|button)$/.test(tag) ? [] : [tag]), ...classes, pathTo(element)]),
  };
}
