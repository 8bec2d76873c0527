import { plain } from '../read/normalise.js';
import { termsOf } from '../read/terms.js';
import type { Binding } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import type { FactIndex } from './facts.js';
import { numbersIn } from './prose.js';

function steps(path: string): string {
  return path.replace(/\[(\d+)\]/g, '.$1').replace(/^\.|^(?:result|\$)\.?/, '');
}

/** Gives a bound field a second name: the page's words for it. */
export function addBinding(index: FactIndex, binding: Binding, lexicon: Lexicon): void {
  const isBound = ({ source }: { source: { eventId: number; path: string } }): boolean =>
    source.eventId === binding.eventId &&
    source.path.startsWith('result') &&
    steps(source.path) === steps(binding.path);
  const field = index.fields.find(isBound);
  index.bound.push(field);
  if (typeof binding.value === 'boolean' && field) {
    const label = /^([^:]{2,24}):/.exec(plain(binding.shown))?.[1];
    if (label !== undefined) index.fields.push({ ...field, key: label });
  }
  const fact = index.facts.find(isBound);
  if (!fact) return;
  const numbers = numbersIn(binding.shown.replaceAll('\n', ' '), lexicon);
  const shown = numbers.find(({ value }) => value === fact.value || value * 100 === fact.value) ?? numbers[0];
  const terms = shown?.terms ?? termsOf(plain(binding.shown), lexicon).slice(0, 4);
  const dimension = fact.dimension ?? shown?.dimension;
  const size = fact.size ?? (shown?.value === fact.value ? shown.size : undefined);
  index.facts.push({ ...fact, terms, dimension, size, isLabel: false, isBound: true });
}
