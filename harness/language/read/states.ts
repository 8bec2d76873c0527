import { memoizeByText } from '../cache.js';
import type { Lexicon, State } from '../words/lexicon.js';
import { HAN, spellOut } from './normalise.js';

/** The states that a whole value, such as `SOLD_OUT`, stands for. */
export const statesNamed = memoizeByText((value: string, lexicon: Lexicon): State[] => {
  const words = spellOut(value).trim();
  if (/\d/.test(words)) return [];
  const named = (name: string): State[] =>
    lexicon.anyState.whole(name) ? lexicon.states.filter((state) => state.values.whole(name)) : [];
  const whole = named(words);
  // `CLOSED_WEATHER` gives a state and its reason. A state at the start of `open_to_members` is hedged.
  const isCompound = whole.length === 0 && /^[a-z]+ed_[a-z_]+$/i.test(value);
  return isCompound ? named(words.slice(0, words.indexOf(' '))) : whole;
});

/** Whether a thing that is (`holds`), or isn't, in the `actual` state is in `state`; `undefined` if that doesn't follow. */
export function isInState(
  actual: State,
  holds: boolean,
  state: State,
  lexicon: Lexicon,
): boolean | undefined {
  if (actual.scale !== state.scale) return undefined;
  if (actual === state) return holds;
  if (holds) return actual.implies.includes(state.name);
  // On a scale of two, not being one state means being the other. What isn't delivered may be anything.
  return lexicon.states.filter(({ scale }) => scale === state.scale).length === 2 || undefined;
}

/** Whether the words that lead up to a state deny it. */
export function isNegated(lead: string, lexicon: Lexicon): boolean {
  const near = lead.slice(HAN.test(lead.slice(-1)) ? -5 : -40);
  return lexicon.words('grammar', 'negation').test(near) || lexicon.words('states', 'denial').ends(near);
}
