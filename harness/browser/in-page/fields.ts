import type { Field } from '../../trace/events.js';
import type { TextReader } from './text.js';

/** The fields among `elements`, which are `root` and all within it, as a person sees them. Sent as source text. */
export function fieldsIn(root: Element, elements: Element[], textIn: TextReader): Field[] {
  const NATIVE = 'input:not([type=submit], [type=button], [type=reset]), select, textarea';
  const TOGGLES = '[role=switch], [role=checkbox], [role=menuitemcheckbox], [aria-pressed]';
  const OPTIONS = '[role=radio], [role=menuitemradio], [role=option][aria-selected]';
  const CONTROLS = `${NATIVE}, ${TOGGLES}, ${OPTIONS}`;
  const isDrawn = (each: Element): boolean => each.checkVisibility({ visibilityProperty: true });
  const wordsOf = (sources: readonly Element[]): string =>
    sources.map((each) => textIn(each, true)).join(' ');
  const ariaName = (element: Element): string =>
    element.ariaLabel ?? wordsOf(element.ariaLabelledByElements ?? []);

  /** The first words on one side of a node. Undefined if another field, a heading or the end of the line comes first. */
  const wordsBeside = (node: Node, side: 'previousSibling' | 'nextSibling'): string | undefined => {
    for (let next = node[side]; next; next = next[side]) {
      if (
        next instanceof Element &&
        (next.matches(`${CONTROLS}, br, button, h1, h2, h3, h4`) || next.querySelector(CONTROLS))
      )
        return undefined;
      const words =
        next instanceof Element ? textIn(next, true) : next instanceof Text ? next.data.trim() : '';
      if (words) return words;
    }
    return '';
  };
  /** A list with no label is named by the words before it, a radio button by those after it, and a checkbox by either. */
  const wordsNear = (node: Element, type: string): string => {
    const [before, after] = [wordsBeside(node, 'previousSibling'), wordsBeside(node, 'nextSibling')];
    if (before === '' && after === '' && node.parentElement && node.parentElement !== root)
      return wordsNear(node.parentElement, type);
    const isLed = !after || [before, after].some((words = '') => /[:：?？]$/.test(words));
    const byType: Record<string, string | undefined> = {
      'select-one': before,
      radio: after,
      checkbox: isLed ? before : after,
    };
    return byType[type] ?? '';
  };

  const valuesOf = (control: Element): string[] => {
    if (control instanceof HTMLSelectElement)
      return [...control.selectedOptions].flatMap(({ value, label }) => [value, label]);
    if (!control.matches(NATIVE))
      return [control.ariaChecked, control.ariaPressed, control.ariaSelected].includes('true')
        ? ['true']
        : [];
    const { type, value, checked } = control as HTMLInputElement;
    if (type === 'checkbox') return checked ? [value, 'true'] : [];
    return type !== 'radio' || checked ? [value] : [];
  };
  const fieldOf = (control: Element): Field => {
    const isNative = control.matches(NATIVE);
    const { name, labels: given, type: nativeType, value } = control as Partial<HTMLInputElement>;
    const labels = [...(given ?? [])];
    const type = isNative ? (nativeType ?? '') : control.matches(OPTIONS) ? 'radio' : 'checkbox';
    const isBox = type === 'checkbox' || type === 'radio';
    // A styled box hides its input, and a person sees its label.
    const isSeen =
      isDrawn(control) || (isBox && [...labels, ...(control.ariaLabelledByElements ?? [])].some(isDrawn));
    const label =
      ariaName(control) || wordsOf(labels) || (isNative ? wordsNear(control, type) : textIn(control, true));
    const group = isBox ? control.closest('fieldset, [role=radiogroup], [role=listbox], [role=group]') : null;
    const groupName = group && (ariaName(group) || wordsOf([...group.querySelectorAll(':scope > legend')]));
    return {
      name: name || control.id,
      type: isSeen ? type : 'hidden',
      label: label.slice(0, 200) || undefined,
      group: groupName?.slice(0, 200) || undefined,
      option: isBox && control.hasAttribute('value') ? value : undefined,
      // An option of ARIA's has no value but its words.
      values: valuesOf(control)
        .map((each) => (type === 'radio' && !isNative ? label : each))
        .filter((each) => each !== ''),
    };
  };
  return elements
    .filter((each) => each.matches(CONTROLS))
    .slice(0, 200)
    .map(fieldOf);
}
