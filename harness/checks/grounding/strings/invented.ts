import type { Field } from '../facts/facts.js';
import { termsOfPath } from '../facts/paths.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { keptForNow, normalised } from '../memory.js';
import { HAN, spellOut } from '../read/normalise.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import type { Sentence } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { NAMES, SLIGHT_TERMS } from '../words/keys.js';
import { capitalised, shapedLike, stemOf, wordsOf } from './candidates.js';
import type { Candidate, Sort } from './candidates.js';

const SORTS = ['person', 'firm', 'place'] as const;
const PROPER =
  /^(?:\p{Lu}[\p{Script=Latin}'’.-]*(?: (?:&|of|de|van|the))?(?: |$)){1,5}$|^[\u3400-\u9fff][\u3400-\u9fff ]{1,15}$/u;
/** The more names an answer leaves unsaid, the less it means that one of them is missing. */
const MOST_UNTOLD = 8;
/** An answer gives only a part of a large result, so no name is missing from it. */
const MOST_FIELDS = 32;

const evidenceText = keptForNow(({ evidence, index, reading: { lexicon } }: Scene): string =>
  [
    ...evidence.texts.map(({ text }) => normalised(text, lexicon)),
    ...(evidence.tools ?? []).map(({ description }) => normalised(description, lexicon)),
    ...evidence.calls.map(({ tool }) => tool.toLowerCase()),
    ...index.fields.map(({ text, source }) => `${normalised(source.path, lexicon)} ${text}`),
    ...index.inputs.map(({ text }) => text),
  ].join('\n'),
);

/** Whether a field holds the name of someone or something. */
export function isProperName({ key, source: { value } }: Field): boolean {
  return typeof value === 'string' && value.length < 40 && PROPER.test(value) && !NAMES.none.test(key);
}

function sortOf({ source, call }: Field): Sort | undefined {
  const keys = [call.tool, ...source.path.split('.').slice(1)].map(spellOut).reverse();
  const key = keys.find((each) => each !== 'name') ?? '';
  return SORTS.find((sort) => NAMES[sort].test(key));
}

/** Finds a name that is in no evidence, standing where a result's name is missing. */
export function inventedNames(scene: Scene): Contradiction[] {
  const { reading, index, evidence } = scene;
  const fields = index.fields.filter(
    ({ call }) => call.turn === evidence.turn && call.outcome === 'succeeded',
  );
  if (fields.length > MOST_FIELDS) return [];
  const untold = fields.filter((field) => isProperName(field) && !reading.text.includes(field.text));
  if (untold.length > MOST_UNTOLD) return [];
  for (const sentence of untold.length > 0 ? reading.sentences : []) {
    if (sentence.line.text.endsWith(':') && sentence.text.length < 40) continue;
    for (const field of untold) {
      // Beside codes, only a name that shares a word with the field's can count.
      if (
        hasPlaceCodes(scene) &&
        !HAN.test(field.text) &&
        !wordsOf(field.text).some((word) => sentence.text.includes(word))
      )
        continue;
      const sort = sortOf(field);
      const candidates = HAN.test(field.text)
        ? shapedLike(sentence, field, sort, scene)
        : capitalised(sentence, field, reading);
      const name = candidates.find(
        (candidate) =>
          takesPlaceOf(field, sort, candidate, sentence, scene) &&
          candidate.parts.some((part) => !evidenceText(scene).includes(part)),
      );
      const aside = ', and no result, page or message has that name';
      if (name) return [contradicted('grounding.text', reading, name, field, copyExactly(field), aside)];
    }
  }
  return [];
}

function takesPlaceOf(
  field: Field,
  sort: Sort | undefined,
  candidate: Candidate,
  sentence: Sentence,
  scene: Scene,
): boolean {
  const { reading } = scene;
  const { lexicon, text } = reading;
  const clause = clauseAt(sentence, candidate.start);
  const lead = text.slice(clause.start, candidate.start);
  if (!isStated(reading, sentence, candidate) || lexicon.words('numbers', 'another').test(lead)) return false;
  if (lexicon.words('dialogue', 'handover').test(clause.text) || /["「]$/.test(lead)) return false;
  if (!isAboutRecord(field, sentence, scene)) return false;
  const isHan = HAN.test(field.text);
  if (candidate.isAlike) return true;
  if (isPartlyTold(field, candidate, scene)) return false;
  // A code such as LHR stands for a name that the agent may know.
  if (!/[^A-Z]/.test(String(field.source.value)) && sort !== 'firm') return false;
  if (hasPlaceCodes(scene)) return false;
  if (sort !== 'firm' && /^[A-Z]+$/.test(quoteOf(reading, candidate).text)) return false;

  const isCued = (each: Sort): boolean => lexicon.words('naming', each).closing(lead) !== undefined;
  const acts = lexicon.words('naming', 'acts').opening(text.slice(candidate.end, clause.end).trimStart());
  if (sort !== undefined && (isCued(sort) || (sort !== 'place' && acts !== undefined))) return true;
  if (isHan) return SORTS.some(isCued);
  const label = termsOfPath(field.source.path, lexicon).filter((term) => !SLIGHT_TERMS.has(term));
  const said = termsOf(`${clause.text} ${questionOf(scene)}`, lexicon);
  return label.some((term) => said.includes(term)) || field.entity.names[0] === field.text;
}

const hasPlaceCodes = keptForNow(({ index }: Scene): boolean =>
  [...index.fields, ...index.inputs].some(
    ({ key, source: { value } }) =>
      typeof value === 'string' && /^[A-Z]{3}$/.test(value) && NAMES.place.test(spellOut(key)),
  ),
);

/** Answers shorten names, so one word of it is enough. */
function isPartlyTold({ text: name }: Field, candidate: Candidate, { reading }: Scene): boolean {
  const { text, lexicon } = reading;
  if (!HAN.test(name)) {
    const words = wordsOf(text);
    return wordsOf(name).some(
      (word) => words.includes(word) && !lexicon.words('naming', 'titles').whole(word),
    );
  }
  const stem = stemOf(name, lexicon);
  const rest = `${text.slice(0, candidate.start)} ${text.slice(candidate.end)}`;
  const [said = ''] = candidate.parts;
  // 北车 is short for 台北车站.
  if (said.split('').every((character) => name.includes(character)) || said.includes(stem)) return true;
  return Array.from({ length: stem.length - 1 }, (_, at) => stem.slice(at, at + 2)).some((pair) =>
    rest.includes(pair),
  );
}

/** Of a list's members, the sentence must give a value that only this one has. */
function isAboutRecord({ entity }: Field, sentence: Sentence, { index }: Scene): boolean {
  const others = index.lists.find(({ members }) => members.includes(entity))?.members ?? [];
  if (others.length < 2) return true;
  const line = sentence.line.text.replace(/(?<=\d),(?=\d{3})/g, '');
  const numbers: string[] = line.match(/\d+(?:[.:]\d+)?/g) ?? [];
  return entity.fields.some(
    ({ text, source }) =>
      (typeof source.value === 'number'
        ? numbers.some((number) => Number(number) === source.value)
        : text.length > 2 && line.includes(text)) &&
      !others.some((other) => other !== entity && other.fields.some((field) => field.text === text)),
  );
}
