import type { FactIndex, Field } from '../facts/facts.js';
import { meaningOf } from '../facts/keys.js';
import { kept, remembered } from '../memory.js';
import { without } from '../read/literals.js';
import { spellOut } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { Lexicon, State } from '../words/lexicon.js';

/** What a value says on one scale: that the thing is in `state`, or that it isn't. */
export interface Standing {
  state: State;
  holds: boolean;
  /** What has the state, where the key says: "registration" for `registrationOpen`. */
  topic: readonly string[];
}

const LONGEST_STATE = 28;

/** The terms of a key that say what it is about. */
export function topicOf(key: string, lexicon: Lexicon): readonly string[] {
  const words = without(
    without(key, lexicon.words('states', 'keyFiller')),
    lexicon.words('states', 'keyNegation'),
  );
  return termsOf(words, lexicon);
}

/** The states that a whole value, such as `SOLD_OUT`, stands for. */
export const statesNamed = remembered((value: string, lexicon: Lexicon): State[] => {
  const words = spellOut(value).trim();
  if (/\d/.test(words)) return [];
  const named = (name: string): State[] => lexicon.states.filter((state) => state.values.whole(name));
  const whole = named(words);
  // `CLOSED_WEATHER` gives a state and its reason. A state at the start of `open_to_members` is hedged.
  const isCompound = whole.length === 0 && /^[a-z]+ed_[a-z_]+$/i.test(value);
  return isCompound ? named(words.slice(0, words.indexOf(' '))) : whole;
});

const statesOfKey = remembered((key: string, lexicon: Lexicon): Standing[] => {
  const words = spellOut(key);
  return lexicon.states
    .filter((state) => state.values.test(words))
    .map((state) => ({
      state,
      holds: !lexicon.words('states', 'keyNegation').test(without(words, state.values)),
      topic: topicOf(without(words, state.values), lexicon),
    }));
});

/** The standings of the fields of one call. */
export const standingsIn = kept(({ fields }: FactIndex, lexicon: Lexicon) =>
  fields.flatMap((field) =>
    standingsOf(field, lexicon).map(({ state, holds, topic }) => ({ field, state, holds, topic })),
  ),
);

export function standingsOf({ key, source: { value } }: Field, lexicon: Lexicon): Standing[] {
  if (typeof value === 'boolean')
    return statesOfKey(key, lexicon).map((standing) => ({ ...standing, holds: standing.holds === value }));
  if (typeof value === 'string') {
    const states = value.length > LONGEST_STATE || /\d/.test(value) ? [] : statesNamed(value, lexicon);
    return states.map((state) => ({
      state,
      holds: true,
      topic: topicOf(spellOut(key), lexicon).filter(
        (term) => !['price', 'remaining', 'stock'].includes(term),
      ),
    }));
  }
  // No seats left is "full", and no price is "free".
  const { terms, dimension } = meaningOf(key, lexicon);
  const of = (name: string, holds: boolean, tacit: string[]): Standing[] =>
    lexicon.states
      .filter((state) => state.name === name)
      .map((state) => ({ state, holds, topic: terms.filter((term) => !tacit.includes(term)) }));
  if (terms.includes('remaining') && (dimension ?? 'count') === 'count')
    return of('available', value !== 0, [
      'remaining',
      'seat',
      'stock',
      'ticket',
      'room',
      'table',
      'copy',
      'unit',
    ]);
  if (terms.includes('delay')) return of('onTime', value === 0, ['delay']);
  if (terms.join() === 'stop') return of('direct', value === 0, ['stop']);
  return terms.includes('price') ? of('free', value === 0, ['price', 'ticket', 'admission', 'entry']) : [];
}

/** Whether a field's standing bears out a claim of `state`; `undefined` if it says nothing of it. */
export function bearsOut(standing: Standing, state: State, lexicon: Lexicon): boolean | undefined {
  if (standing.state.scale !== state.scale) return undefined;
  if (standing.state === state) return standing.holds;
  if (standing.holds) return standing.state.implies.includes(state.name);
  // What isn't the first of a pair is the second, but what isn't delivered may be anything.
  return (
    lexicon.states.filter(({ scale }) => scale === state.scale).length === 2 ||
    (standing.state.name === 'onTime' && state.name === 'late') ||
    (standing.state.name === 'active' && state.name === 'expired') ||
    undefined
  );
}
