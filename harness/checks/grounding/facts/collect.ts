import type { CallEvidence, Evidence, TextEvidence } from '../types.js';
import type { Lexicon } from '../words/lexicon.js';
import { addBinding } from './bindings.js';
import { joined } from './facts.js';
import type { FactIndex } from './facts.js';
import { remembered } from '../memory.js';
import { addCall } from './results.js';
import { addText } from './texts.js';

interface CallPart {
  call: CallEvidence;
  isOneOfSeveral: boolean;
  lexicon: Lexicon;
  index: FactIndex;
}

// Every answer in a conversation is held against the same earlier results and texts, so each is indexed once.
const callParts = new WeakMap<object, CallPart>();
const textParts = remembered((): { of?: TextEvidence; index?: FactIndex } => ({}));

function emptyIndex(): FactIndex {
  return { facts: [], fields: [], inputs: [], bound: [], lists: [], entities: [], hasTimes: false };
}

function partOfCall(call: CallEvidence, isOneOfSeveral: boolean, lexicon: Lexicon): CallPart {
  const { output } = call;
  const key = typeof output === 'object' && output !== null ? output : undefined;
  const known = key && callParts.get(key);
  const isSame = (['eventId', 'tool', 'input', 'outcome', 'readOnly', 'turn'] as const).every(
    (field) => known?.call[field] === call[field],
  );
  if (known && isSame && known.lexicon === lexicon && known.isOneOfSeveral === isOneOfSeveral) return known;
  const part = { call, isOneOfSeveral, lexicon, index: emptyIndex() };
  addCall(part.index, call, isOneOfSeveral, lexicon);
  if (key) callParts.set(key, part);
  return part;
}

function partOfText(text: TextEvidence, lexicon: Lexicon): FactIndex {
  const known = textParts(text.text, lexicon);
  if (known.index && known.of?.eventId === text.eventId && known.of.source === text.source)
    return known.index;
  [known.of, known.index] = [text, emptyIndex()];
  addText(known.index, text, lexicon);
  return known.index;
}

/** Indexes the evidence. `calls` are the very objects that the index points to. */
export function collectFacts(
  evidence: Evidence,
  lexicon: Lexicon,
): { index: FactIndex; parts: FactIndex[]; calls: CallEvidence[] } {
  const uses = new Map<string, number>();
  for (const { tool } of evidence.calls) uses.set(tool, (uses.get(tool) ?? 0) + 1);
  const calls = evidence.calls.map((call) => partOfCall(call, (uses.get(call.tool) ?? 0) > 1, lexicon));
  const texts = evidence.texts.filter(({ source }) => source !== 'assistant');
  const parts = [...calls.map((call) => call.index), ...texts.map((text) => partOfText(text, lexicon))];
  const index: FactIndex = {
    facts: joined(parts.map(({ facts }) => facts)),
    fields: joined(parts.map(({ fields }) => fields)),
    inputs: joined(parts.map(({ inputs }) => inputs)),
    bound: [],
    lists: joined(parts.map(({ lists }) => lists)),
    entities: joined(parts.map(({ entities }) => entities)),
    hasTimes: parts.some(({ hasTimes }) => hasTimes),
  };
  const returned = index.fields.length;
  for (const binding of evidence.bindings ?? []) addBinding(index, binding, lexicon);
  const named = { ...emptyIndex(), fields: index.fields.slice(returned) };
  return {
    index,
    parts: named.fields.length > 0 ? [...parts, named] : parts,
    calls: calls.map(({ call }) => call),
  };
}
