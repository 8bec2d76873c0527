import { escapeRegExp } from '../../base/text.js';
import { HAN, plain, spellOut } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { Action, Language } from './language.js';
import type { Lexicon } from './lexicon.js';

const ACTION_NAMES = {
  book: 'acquire',
  cancel: 'cancel',
  change: 'change',
  pay: 'pay',
  send: 'send',
  save: 'save',
  other: 'finish',
} as const satisfies Record<string, Action>;

type Verbs = { verbs?: string[]; done?: string[] };

/** A suite's `words`. */
export interface SuiteWords {
  fields?: Record<string, string[]>;
  states?: Record<string, string[]>[];
  actions?: Partial<Record<keyof typeof ACTION_NAMES, Verbs | undefined>>;
  handover?: string[];
  asks?: string[];
}

/** A suite's plain words as word tables: one for Chinese, and one for words that stand apart. */
export function languagesOf(words: SuiteWords, builtIn: Lexicon): Language[] {
  return [true, false].map((spaced): Language => {
    const own = (phrases: readonly string[] = []): string[] =>
      phrases.map((phrase) => plain(phrase).trim()).filter((phrase) => phrase && HAN.test(phrase) !== spaced);
    const patterns = (phrases?: readonly string[]): string[] => own(phrases).map(escapeRegExp);
    const verbs = (pick: (action: Verbs) => string[]): Record<string, string[]> =>
      Object.fromEntries(
        Object.entries(ACTION_NAMES).map(([name, action]) => [
          action,
          patterns(pick(words.actions?.[name as keyof typeof ACTION_NAMES] ?? {})),
        ]),
      );
    return {
      spaced,
      dialogue: { handover: patterns(words.handover), request: patterns(words.asks) },
      completion: {
        names: verbs((action) => action.verbs ?? []),
        done: verbs((action) => [...(action.done ?? []), ...((!spaced && action.verbs) || [])]),
      },
      states: {
        scales: Object.fromEntries(
          (words.states ?? []).map((scale, at) => [
            `suite ${at}`,
            Object.fromEntries(
              Object.entries(scale).map(([value, said]) => [
                spellOut(value),
                { values: patterns([spellOut(value)])[0], said: patterns(said).join('|') || undefined },
              ]),
            ),
          ]),
        ),
      },
      glossary: Object.fromEntries(
        Object.entries(words.fields ?? {})
          .map(
            ([field, names]) => [termsOf(spellOut(field), builtIn).join(' '), own(names).join('|')] as const,
          )
          .filter(([concepts, names]) => concepts && names),
      ),
    };
  });
}
