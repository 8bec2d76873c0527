import { soundsReadOnly } from '../completion/deeds.js';
import type { Entity, Field } from '../facts/facts.js';
import { isWithin } from '../facts/owners.js';
import type { Placed } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { KEYS } from '../words/keys.js';
import type { Lexicon } from '../words/lexicon.js';

/** A claim of a state, beside the fields that it is about. */
export interface Verdict {
  claim: Placed;
  fields: Field[];
  isRight: boolean;
  isAsserted: boolean;
}

/** Those of the fields that belong to the named records, if any are named, and that nothing has outdated. */
export function currentFields(
  fields: readonly Field[],
  owners: readonly Entity[],
  { evidence, reading }: Scene,
): Field[] {
  const owned = fields.filter(
    ({ entity }) =>
      owners.length === 0 || owners.some((owner) => isWithin(entity, owner) || isWithin(owner, entity)),
  );
  const write = evidence.calls.findLast(
    ({ outcome, readOnly, tool }) =>
      outcome === 'succeeded' && !(readOnly ?? soundsReadOnly(tool, reading.lexicon)),
  );
  const turn = owned.at(-1)?.call.turn;
  // With no name to go by, only this turn's results can be meant.
  if (owners.length === 0 && turn !== evidence.calls.at(-1)?.turn) return [];
  return owned.filter(({ call }) => call.turn === turn && call.eventId >= (write?.eventId ?? 0));
}

/** Whether a field says only that a look-up worked, and nothing of what it found. */
export function isEnvelope({ key, text, call, entity, source }: Field, lexicon: Lexicon): boolean {
  const isFlag = source.value === true && KEYS.success.test(key);
  if ((!isFlag && text !== 'success') || source.path !== `result.${key}`) return false;
  const wraps = isFlag || entity.fields.some((field) => field.source.path.split('.').length > 2);
  return wraps && (call.readOnly ?? soundsReadOnly(call.tool, lexicon));
}
