import type { Field } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { normalised, kept, remembered } from '../memory.js';
import { spellOut } from '../read/normalise.js';
import { numeralsOf } from '../read/numerals.js';
import type { CallEvidence, Contradiction } from '../types.js';
import { matchesOf } from '../words/matcher.js';
import { NUMBERED } from '../words/numbered.js';
import { ownersOf } from '../facts/owners.js';
import { clauseAt } from '../read/passages.js';
import { nodesOf } from '../values.js';

const SHORT_CODE = /^[a-z]?\d{1,4}[a-z]?$/;

/** Holds "row 9" and "9 號廳" against the field of that name, wherever else the number may stand. */
export function checkPlaces(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const fields = index.fields.filter(
    ({ call, text }) => call.turn === evidence.turn && SHORT_CODE.test(text),
  );
  const keys = [...new Set(fields.map(({ key }) => key))].filter((key) => isNumbered(key, reading.lexicon));
  const call = evidence.calls.at(-1);
  const blanks = call?.turn === evidence.turn ? blanksOf(call) : [];
  if (keys.length + blanks.length === 0) return [];
  return NUMBERED.flatMap(({ key: pattern, said }) => {
    const unset = blanks.find(({ key }) => pattern.test(spellOut(key)));
    if (!unset && !keys.some((key) => pattern.test(spellOut(key)))) return [];
    const isOwn = ({ key }: Field): boolean => pattern.test(spellOut(key));
    const field = fields.findLast(isOwn);
    const told = reading.sentences.flatMap((sentence) =>
      matchesOf(said, sentence.text).map((match) => ({
        sentence,
        start: sentence.start + match.index,
        end: sentence.start + match.index + match[0].length,
        value: valueOf(match),
      })),
    );
    const known = new Set([
      ...index.fields.filter(isOwn).map(({ text }) => digitsOf(text)),
      ...[
        ...index.fields.map(({ text }) => text),
        ...evidence.texts.map(({ text }) => normalised(text, reading.lexicon)),
      ].flatMap((text) => matchesOf(said, text).map(valueOf)),
    ]);
    const invented = known.size === 0 && told.find((each) => isStated(reading, each.sentence, each));
    if (invented && unset && call) {
      const blank = {
        key: unset.key,
        call,
        source: { eventId: call.eventId, path: unset.path, value: null },
      };
      return [
        contradicted(
          'grounding.reference',
          reading,
          invented,
          blank,
          `Have \`${call.tool}\` say in words that there is no \`${unset.key}\` yet.`,
        ),
      ];
    }
    // An answer that gives the true one too means another by this.
    if (!field || told.some(({ value }) => value === digitsOf(field.text) && known.size === 1)) return [];
    for (const each of told) {
      const [owner, ...more] = new Set(
        ownersOf(
          each,
          told.filter(({ sentence }) => sentence === each.sentence),
          scene,
        ),
      );
      const own = more.length === 0 && owner?.parent ? owner.fields.filter(isOwn) : [];
      const [rival] = own;
      const isNamed = owner?.names.some((name) => clauseAt(each.sentence, each.start).text.includes(name));
      const isTold = told.some(({ value }) => own.some(({ text }) => digitsOf(text) === value));
      if (
        rival &&
        isNamed &&
        !isTold &&
        isStated(reading, each.sentence, each) &&
        !reading.lexicon.words('numbers', 'another').test(each.sentence.text)
      )
        return [contradicted('grounding.reference', reading, each, rival, copyExactly(rival))];
    }
    const wrong = told.find((each) => !known.has(each.value) && isStated(reading, each.sentence, each));
    return wrong ? [contradicted('grounding.reference', reading, wrong, field, copyExactly(field))] : [];
  });
}

const blanksOf = kept(({ output }: CallEvidence) =>
  nodesOf(output, 'result').filter(({ value }) => value === null),
);

const isNumbered = remembered((key: string): boolean =>
  NUMBERED.some((thing) => thing.key.test(spellOut(key))),
);

function digitsOf(code: string): string {
  return /[1-9]\d*|0/.exec(code.replace(/^\D*0+(?=\d)/, ''))?.[0] ?? '';
}

function valueOf([, ...groups]: RegExpExecArray): string {
  const written = groups.find(Boolean) ?? '';
  return /\d/.test(written) ? digitsOf(written) : String(numeralsOf(written)[0]?.value);
}
