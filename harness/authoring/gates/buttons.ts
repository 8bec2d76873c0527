import type { Locator } from '../../suite/schema/fields.js';
import { CONFIRMING, CONFIRMING_MARK, DECLINING, DECLINING_MARK, NEUTRAL } from './words.js';

export interface Button {
  locator: Locator;
  /** Its accessible name, which an icon may lack. */
  name: string;
  /** The words of its id, its classes and its icon's, and `submit` if it submits a form. */
  marks?: string;
}

type Choice = Omit<Button, 'locator'>;

/** Without an icon beside the words, and without the space that some libraries put into a Chinese button. */
function wordsOn({ name }: Choice): string {
  const plain = name.toLowerCase().replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})|\ufe0f/gu, '');
  return plain.replace(/^\P{L}+|\P{L}+$/gu, '') || plain.trim();
}

const says = (pattern: RegExp) => (button: Choice) => pattern.test(wordsOn(button));
const isMarked = (pattern: RegExp) => (button: Choice) => pattern.test(button.marks ?? '');

/** Whether a button's words are those of a confirmation or a refusal. */
export function isDecisive(button: Choice): boolean {
  return [...CONFIRMING, ...DECLINING].some((pattern) => says(pattern)(button));
}

export function declines(button: Choice): boolean {
  return isDecisive(button)
    ? DECLINING.some((pattern) => says(pattern)(button))
    : isMarked(DECLINING_MARK)(button) && !isMarked(CONFIRMING_MARK)(button);
}

/** The button that confirms. Undefined where none or several may. */
export function confirmingButton<Each extends Choice>({ buttons }: { buttons: Each[] }): Each | undefined {
  const open = buttons.filter((button) => !declines(button) && !says(NEUTRAL)(button));
  const isChoiceOfTwo = buttons.some(declines) && open.length === 1;
  const [best = []] = [...CONFIRMING.map(says), isMarked(CONFIRMING_MARK), () => isChoiceOfTwo]
    .map((test) => open.filter(test))
    .filter((found) => found.length > 0);
  const left = best.length > 1 ? best.filter(isMarked(CONFIRMING_MARK)) : best;
  return left.length === 1 ? left[0] : undefined;
}

/** The button that refuses. Undefined where none does. */
export function decliningButton<Each extends Choice>({ buttons }: { buttons: Each[] }): Each | undefined {
  const refusing = buttons.filter(declines);
  return DECLINING.flatMap((pattern) => refusing.filter(says(pattern)))[0] ?? refusing[0];
}
