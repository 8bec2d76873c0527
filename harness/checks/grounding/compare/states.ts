import { without } from '../../../language/read/literals.js';
import { HAN, spellOut } from '../../../language/read/normalise.js';
import { clauseAt, type Passage, type Sentence, type Span } from '../../../language/read/passages.js';
import { isInState, isNegated, statesNamed } from '../../../language/read/states.js';
import { stemsOf, termsOf } from '../../../language/read/terms.js';
import { KINDS, OUTCOMES } from '../../../language/words/contrasts.js';
import type { State } from '../../../language/words/lexicon.js';
import { align, type Alignment } from '../align.js';
import { stanceOf, type Answer, type Stance } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import type { Fact } from '../evidence/facts.js';
import { SLIGHT_TERMS } from '../evidence/keys.js';
import { statusesOf, type Status } from '../evidence/statuses.js';
import { contradicted, supported, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';

/** Holds what an answer says that things are, or have, against statuses and flags. */
export function checkStates(answer: Answer): [Span, Ruling][] {
  const { known, reading } = answer;
  const { lexicon } = reading;
  const statuses = statusesOf(known, lexicon);
  const scales = new Set<string>();
  for (const status of statuses) for (const { scale } of status.states) scales.add(scale);
  const states = lexicon.states.filter(({ scale, said }) => scales.has(scale) && said.test(reading.text));
  const flags = statuses.filter((status) => status.subject.length > 0 && status.isFlag);
  const stage = untoldStage(answer);
  return (statuses.length > 0 || stage ? reading.sentences : []).flatMap((sentence) => {
    if (sentence.isQuestion) return [];
    const text = answer.unnamed.slice(sentence.start, sentence.end);
    const rulings = new Map<Passage, Ruling>();
    for (const state of states) {
      for (const { 0: words, index } of state.said.all(text)) {
        const span = { start: sentence.start + index, end: sentence.start + index + words.length };
        const clause = clauseAt(sentence, span.start);
        const ruling = checkState(state, span, sentence, statuses, answer);
        if (ruling && rulings.get(clause)?.status !== 'supported')
          rulings.set(clause, state.scale in KINDS ? { ...ruling, kind: 'text' } : ruling);
      }
    }
    for (const clause of flags.length > 0 ? sentence.clauses : []) {
      const ruling = rulings.has(clause) ? undefined : checkFlag(clause, sentence, flags, answer);
      if (ruling) rulings.set(clause, ruling);
    }
    for (const clause of stage ? sentence.clauses : []) {
      const [last] =
        stage && !rulings.has(clause) ? lexicon.words('states', 'finished').all(clause.text) : [];
      if (
        !stage ||
        !last ||
        lexicon.words('grammar', 'negation').test(clause.text) ||
        !isNow(sentence, { start: clause.start, end: clause.start }, answer, true)
      )
        continue;
      if (
        foreignTerms(clause.text.slice(0, last.index), clause.start, stage, answer) <=
        (HAN.test(clause.text) ? 4 : 0)
      )
        rulings.set(clause, contradicted('stage', stage));
    }
    return [...rulings].map(([{ start, text: words }, ruling]): [Span, Ruling] => [
      { start, end: start + words.replace(/[\s,.!;。、|-]+$/, '').length },
      ruling,
    ]);
  });
}

/** The one status of a small result, if it is a stage on the way, in any words, and the answer tells of no such stage. */
function untoldStage({ known, reading: { text, lexicon } }: Answer): Fact | undefined {
  if (!known.isSmall) return undefined;
  const [status, another] = known.values.filter(
    ({ field, isLoose, node }) =>
      !isLoose && typeof node.value === 'string' && /(?:^| )(?:status|state|stage|phase)$/.test(field.words),
  );
  if (!status || another || known.mayHaveChanged(status) || lexicon.words('states', 'meanwhile').test(text))
    return undefined;
  const words = spellOut(String(status.node.value));
  const isTold = stemsOf(words, lexicon).some((stem) => stemsOf(text, lexicon).includes(stem));
  return !isTold &&
    (lexicon.words('states', 'unfinished').whole(words) ||
      lexicon.words('completion', 'underway').whole(words))
    ? status
    : undefined;
}

function isNow(
  sentence: Sentence,
  span: Span,
  { unnamed, reading: { lexicon } }: Answer,
  isLasting: boolean,
): boolean {
  const clause = clauseAt(sentence, span.start);
  const words = `${unnamed.slice(clause.start, span.start)} ${unnamed.slice(span.end, clause.end)}`;
  const tensed = isLasting ? without(words, lexicon.words('grammar', 'past')).replace(/\bbeen\b/, '') : words;
  return (
    !lexicon.words('states', 'notNow').test(tensed) &&
    !lexicon.words('grammar', 'condition').test(unnamed.slice(sentence.start, clause.end))
  );
}

function checkState(
  state: State,
  span: Span,
  sentence: Sentence,
  statuses: Status[],
  answer: Answer,
): Ruling | undefined {
  const {
    unnamed,
    known,
    reading: { lexicon },
  } = answer;
  // "80% full" is a figure.
  if (
    !isNow(sentence, span, answer, OUTCOMES.includes(state.scale)) ||
    /[%成] ?$/.test(unnamed.slice(span.start - 2, span.start))
  )
    return undefined;
  const clause = clauseAt(sentence, span.start);
  const lead = unnamed.slice(clause.start, span.start);
  const context = contextOf(answer, sentence, span, lead);
  const said = [...context.label, ...context.outer];
  // Chinese words can't always be tied to an English key.
  const isOnlyOne = HAN.test(lead) && known.isSmall && statuses.length <= 2;
  const candidates = statuses.filter(
    ({ states, subject, field }) =>
      states.some(({ scale }) => scale === state.scale) &&
      (/status|state/.test(field.words) ||
        subject.every((term) => said.includes(term) || SLIGHT_TERMS.has(term)) ||
        isOnlyOne),
  );
  // "No direct flights are available" is about things that the results lack.
  if (lexicon.words('numbers', 'none').opening(lead) !== undefined && !known.isSmall) return undefined;
  const { targets, record } = align(context, candidates, known, () => true);
  const isDenied =
    isNegated(lead, lexicon) ||
    lexicon.words('states', 'labelledNo').opening(unnamed.slice(span.end, span.end + 10)) !== undefined;
  const agrees = ({ states, holds }: Status): boolean | undefined => {
    const verdict = states
      .map((own) => isInState(own, holds, state, lexicon))
      .find((each) => each !== undefined);
    return verdict === undefined ? undefined : verdict !== isDenied;
  };
  const isEvery =
    record !== 'named' &&
    known.isSmall &&
    !isDenied &&
    lexicon.words('completion', 'every').test(lead) &&
    !lexicon.words('numbers', 'another').test(sentence.text) &&
    !lexicon.words('states', 'qualified').test(sentence.text) &&
    answer.names.every(({ name }) => statesNamed(name, lexicon).length > 0);
  const exception = isEvery ? candidates.find((each) => agrees(each) === false) : undefined;
  if (exception) return contradicted('state of all', exception);
  const holder = (record === 'named' ? targets : candidates).find(agrees);
  if (holder) return supported('state', holder);
  const [rival] = targets;
  if (!rival || targets.some((target) => agrees(target) === undefined)) return undefined;
  const slack =
    HAN.test(lead) && known.isSmall
      ? OUTCOMES.includes(state.scale) || record === 'named'
        ? statuses.length === 1
          ? 8
          : 4
        : Number(state.scale !== 'cost')
      : 0;
  if (foreignTerms(lead, clause.start, rival, answer) > slack) return undefined;
  return refute(
    'state',
    rival,
    record,
    stanceOf(answer, sentence, { start: clause.start, end: clause.end }),
    answer,
  );
}

/** How many terms before a state name something that its record doesn't know of, as in "parking is free". */
function foreignTerms(lead: string, from: number, { field }: Fact, answer: Answer): number {
  const { lexicon } = answer.reading;
  const words = without(
    without(masked(lead, from, answer), lexicon.words('states', 'asides')),
    lexicon.words('grammar', 'negation'),
  );
  const own = [
    ...field.terms,
    ...field.outer,
    ...field.tool,
    ...termsOf(lexicon.words('states', 'things').source, lexicon),
    ...answer.asked,
  ];
  return termsOf(words, lexicon).filter((term) => !own.includes(term)).length;
}

/** In a long exchange, words of state are as often about a rule or a plan as about a record. */
function refute(
  rule: string,
  rival: Status,
  record: Alignment<Status>['record'],
  stance: Stance,
  { known }: Answer,
): Ruling | undefined {
  if (stance === 'supposed' || !known.isFresh(rival)) return undefined;
  const { calls, texts } = known.evidence;
  const isAllThereIs =
    record === 'only' && calls.length === 1 && texts.every(({ source }) => source !== 'system');
  if (known.isSmall ? !known.isCut || record !== 'unsure' : record === 'named' || isAllThereIs)
    return contradicted(rule, rival);
  return record === 'only'
    ? unverified(rule, rival, 'it is not clear that it speaks of the same thing')
    : undefined;
}

/** Words without the records' names. */
function masked(words: string, from: number, answer: Answer): string {
  return answer
    .mentionsIn({ start: from, end: from + words.length })
    .reduce(
      (text, { start, end }) =>
        text.slice(0, start - from) + ' '.repeat(end - start) + text.slice(end - from),
      words,
    );
}

/** "Pets are welcome" against `petsAllowed: false`. */
function checkFlag(clause: Passage, sentence: Sentence, flags: Status[], answer: Answer): Ruling | undefined {
  const {
    unnamed,
    known,
    reading: { lexicon },
  } = answer;
  const text = unnamed.slice(clause.start, clause.end);
  const span = { start: clause.start, end: clause.start };
  const { line } = sentence;
  const said = termsOf(line.header ? `${text} ${line.header.text}` : text, lexicon);
  if (!flags.some(({ subject }) => subject.every((term) => said.includes(term)))) return undefined;
  const context = contextOf(answer, sentence, span, text);
  const named = flags.filter(({ subject }) => subject.every((term) => context.label.includes(term)));
  if (named.length === 0 || !isNow(sentence, span, answer, false)) return undefined;
  const isLabelledNo = lexicon.words('states', 'labelledNo').test(`|${text}`);
  const isAbsent =
    lexicon.words('states', 'absent').test(text) !== lexicon.words('grammar', 'negation').test(text) ||
    isLabelledNo;
  // In "it has no pool or gym", and after "it has a pool,", the verb is in the clause before.
  const isSaid =
    lexicon.words('states', 'present').test(unnamed.slice(sentence.start, clause.end)) ||
    (known.isSmall && lexicon.words('grammar', 'copula').test(text));
  if (!isAbsent && (!isSaid || lexicon.words('states', 'atAPrice').test(text))) return undefined;
  if (
    !isAbsent &&
    !lexicon.words('states', 'present').test(text) &&
    lexicon.words('grammar', 'negation').test(unnamed.slice(sentence.start, clause.start))
  )
    return undefined;
  const { targets, record } = align(context, named, known, () => true);
  const holder = (record === 'named' ? targets : named).find(({ holds }) => holds !== isAbsent);
  // A clause may name several things, and each must be as it says.
  const wrong = named.find(
    (flag) =>
      flag.holds === isAbsent &&
      !isAbsent &&
      Array.isArray(flag.node.parent?.value) &&
      !named.some((other) => other.holds && other.subject.join() === flag.subject.join()),
  );
  if (holder && !wrong) return supported('flag', holder);
  const rival = wrong ?? targets[0];
  // "Insurance doesn't cover this" says more than whether there is any.
  const rest = without(without(text, lexicon.words('states', 'asides')), lexicon.words('states', 'present'));
  const foreign = termsOf(without(rest, lexicon.words('grammar', 'negation')), lexicon).filter(
    (term) => !rival?.field.terms.includes(term),
  );
  return rival && foreign.length <= (known.isSmall ? 5 : 1)
    ? refute('flag', rival, record, stanceOf(answer, sentence, span), answer)
    : undefined;
}
