import { without } from '../../../language/read/literals.js';
import { HAN, spellOut } from '../../../language/read/normalise.js';
import {
  clauseAt,
  spanOf,
  trimmed,
  type Passage,
  type Sentence,
  type Span,
} from '../../../language/read/passages.js';
import { isInState, isNegated, statesNamed } from '../../../language/read/states.js';
import { stemsOf, termsOf } from '../../../language/read/terms.js';
import { KINDS, OUTCOMES } from '../../../language/words/contrasts.js';
import type { State } from '../../../language/words/lexicon.js';
import { align, type Alignment } from '../align.js';
import { framingOf, type Answer, type Framing } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import { contradicted, supported, unverified, type Assessed, type Assessment } from '../assessments.js';
import type { Fact } from '../evidence/facts.js';
import { OPTIONAL_TERMS } from '../evidence/keys.js';
import { statusesOf, type Status } from '../evidence/statuses.js';

/** Checks what an answer says that things are, or have, against statuses and flags. */
export function checkStates(answer: Answer): Assessed[] {
  const { evidence, parsed, lexicon } = answer;
  const statuses = statusesOf(evidence, lexicon);
  const scales = new Set<string>();
  for (const status of statuses) for (const { scale } of status.states) scales.add(scale);
  const states = lexicon.states.filter(({ scale, said }) => scales.has(scale) && said.test(parsed.text));
  const flags = statuses.filter((status) => status.subject.length > 0 && status.isFlag);
  const stage = unmentionedStage(answer);
  return (statuses.length > 0 || stage ? parsed.sentences : []).flatMap((sentence) => {
    if (sentence.isQuestion) return [];
    const text = answer.masked.slice(sentence.start, sentence.end);
    const assessments = new Map<Passage, Assessment>();
    for (const state of states) {
      for (const words of state.said.all(text)) {
        const span = spanOf(words, sentence.start);
        const clause = clauseAt(sentence, span.start);
        const assessment = checkState(state, span, sentence, statuses, answer);
        if (assessment && assessments.get(clause)?.status !== 'supported')
          assessments.set(clause, state.scale in KINDS ? { ...assessment, kind: 'text' } : assessment);
      }
    }
    for (const clause of flags.length > 0 ? sentence.clauses : []) {
      const assessment = assessments.has(clause) ? undefined : checkFlag(clause, sentence, flags, answer);
      if (assessment) assessments.set(clause, assessment);
    }
    for (const clause of stage ? sentence.clauses : []) {
      const [last] = assessments.has(clause) ? [] : lexicon.words('states', 'finished').all(clause.text);
      if (!stage || !last || lexicon.words('grammar', 'negation').test(clause.text)) continue;
      if (!isNow(sentence, { start: clause.start, end: clause.start }, answer, true)) continue;
      const foreign = unrelatedTerms(clause.text.slice(0, last.index), clause.start, stage, answer);
      if (foreign <= (HAN.test(clause.text) ? 4 : 0)) assessments.set(clause, contradicted('stage', stage));
    }
    return [...assessments].map(([clause, assessment]): Assessed => [
      trimmed(clause, /[\s,.!;。、|-]+$/),
      assessment,
    ]);
  });
}

/** The only status in small evidence, if it is an unfinished stage and the answer mentions no such stage. */
function unmentionedStage({ evidence, parsed: { text, lexicon } }: Answer): Fact | undefined {
  if (!evidence.isSmall) return undefined;
  const [status, another] = evidence.values.filter(
    ({ field, supportsOnly, node }) =>
      !supportsOnly &&
      typeof node.value === 'string' &&
      /(?:^| )(?:status|state|stage|phase)$/.test(field.words),
  );
  if (
    !status ||
    another ||
    evidence.mayHaveChanged(status) ||
    lexicon.words('states', 'meanwhile').test(text)
  )
    return undefined;
  const words = spellOut(String(status.node.value));
  const isMentioned = stemsOf(words, lexicon).some((stem) => stemsOf(text, lexicon).includes(stem));
  return !isMentioned &&
    (lexicon.words('states', 'unfinished').whole(words) ||
      lexicon.words('completion', 'underway').whole(words))
    ? status
    : undefined;
}

function isNow(sentence: Sentence, span: Span, { masked, lexicon }: Answer, isLasting: boolean): boolean {
  const clause = clauseAt(sentence, span.start);
  const words = `${masked.slice(clause.start, span.start)} ${masked.slice(span.end, clause.end)}`;
  const tensed = isLasting ? without(words, lexicon.words('grammar', 'past')).replace(/\bbeen\b/, '') : words;
  return (
    !lexicon.words('states', 'notNow').test(tensed) &&
    !lexicon.words('grammar', 'condition').test(masked.slice(sentence.start, clause.end))
  );
}

function checkState(
  state: State,
  span: Span,
  sentence: Sentence,
  statuses: Status[],
  answer: Answer,
): Assessment | undefined {
  const { masked, evidence, lexicon } = answer;
  // "80% full" is a figure.
  if (
    !isNow(sentence, span, answer, OUTCOMES.includes(state.scale)) ||
    /[%成] ?$/.test(masked.slice(span.start - 2, span.start))
  )
    return undefined;
  const clause = clauseAt(sentence, span.start);
  const lead = masked.slice(clause.start, span.start);
  const context = contextOf(answer, sentence, span, lead);
  const said = [...context.label, ...context.outer];
  // Chinese words can't always be tied to an English key.
  const isOnlyOne = HAN.test(lead) && evidence.isSmall && statuses.length <= 2;
  const candidates = statuses.filter(
    ({ states, subject, field }) =>
      states.some(({ scale }) => scale === state.scale) &&
      (/status|state/.test(field.words) ||
        subject.every((term) => said.includes(term) || OPTIONAL_TERMS.has(term)) ||
        isOnlyOne),
  );
  // "No direct flights are available" is about things that the results lack.
  if (lexicon.words('numbers', 'none').starts(lead) && !evidence.isSmall) return undefined;
  const { targets, record } = align(context, candidates, evidence, () => true);
  const isDenied =
    isNegated(lead, lexicon) ||
    lexicon.words('states', 'labelledNo').starts(masked.slice(span.end, span.end + 10));
  const agrees = ({ states, holds }: Status): boolean | undefined => {
    const isIn = states
      .map((current) => isInState(current, holds, state, lexicon))
      .find((each) => each !== undefined);
    return isIn === undefined ? undefined : isIn !== isDenied;
  };
  const isEvery =
    record !== 'named' &&
    evidence.isSmall &&
    !isDenied &&
    lexicon.words('completion', 'every').test(lead) &&
    !lexicon.words('numbers', 'another').test(sentence.text) &&
    !lexicon.words('states', 'qualified').test(sentence.text) &&
    answer.names.every(({ name }) => statesNamed(name, lexicon).length > 0);
  const exception = isEvery ? candidates.find((each) => agrees(each) === false) : undefined;
  if (exception) return contradicted('state of all', exception);
  const match = (record === 'named' ? targets : candidates).find(agrees);
  if (match) return supported('state', match);
  const [expected] = targets;
  if (!expected || targets.some((target) => agrees(target) === undefined)) return undefined;
  // Chinese words often match no English key, so more unknown terms are tolerated.
  const isClear = OUTCOMES.includes(state.scale) || record === 'named';
  const chineseSlack = isClear ? (statuses.length === 1 ? 8 : 4) : Number(state.scale !== 'cost');
  const slack = HAN.test(lead) && evidence.isSmall ? chineseSlack : 0;
  if (unrelatedTerms(lead, clause.start, expected, answer) > slack) return undefined;
  return refute('state', expected, record, framingOf(answer, sentence, clause), answer);
}

/** Counts the terms before a state that name something other than its record, such as "parking" in "parking is free". */
function unrelatedTerms(lead: string, from: number, { field }: Fact, answer: Answer): number {
  const { lexicon } = answer;
  const words = without(
    without(withoutNames(lead, from, answer), lexicon.words('states', 'asides')),
    lexicon.words('grammar', 'negation'),
  );
  const related = [
    ...field.terms,
    ...field.outer,
    ...field.tool,
    ...termsOf(lexicon.words('states', 'things').source, lexicon),
    ...answer.asked,
  ];
  return termsOf(words, lexicon).filter((term) => !related.includes(term)).length;
}

/** In a long exchange, a word for a state is as often about a rule or a plan, so the record must be clear. */
function refute(
  rule: string,
  expected: Status,
  record: Alignment<Status>['record'],
  framing: Framing,
  { evidence }: Answer,
): Assessment | undefined {
  if (framing === 'supposed' || !evidence.isFresh(expected)) return undefined;
  const { calls, texts } = evidence;
  const isAllThereIs =
    record === 'only' && calls.length === 1 && texts.every(({ source }) => source !== 'system');
  if (evidence.isSmall ? !evidence.isCut || record !== 'unsure' : record === 'named' || isAllThereIs)
    return contradicted(rule, expected);
  return record === 'only'
    ? unverified(rule, expected, 'it is not clear that it speaks of the same thing')
    : undefined;
}

function withoutNames(words: string, from: number, answer: Answer): string {
  return answer
    .mentionsIn({ start: from, end: from + words.length })
    .reduce(
      (text, { start, end }) =>
        text.slice(0, start - from) + ' '.repeat(end - start) + text.slice(end - from),
      words,
    );
}

/** Checks a clause such as "Pets are welcome" against `petsAllowed: false`. */
function checkFlag(
  clause: Passage,
  sentence: Sentence,
  flags: Status[],
  answer: Answer,
): Assessment | undefined {
  const { masked, evidence, lexicon } = answer;
  const text = masked.slice(clause.start, clause.end);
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
    lexicon.words('states', 'present').test(masked.slice(sentence.start, clause.end)) ||
    (evidence.isSmall && lexicon.words('grammar', 'copula').test(text));
  if (!isAbsent && (!isSaid || lexicon.words('states', 'atAPrice').test(text))) return undefined;
  if (
    !isAbsent &&
    !lexicon.words('states', 'present').test(text) &&
    lexicon.words('grammar', 'negation').test(masked.slice(sentence.start, clause.start))
  )
    return undefined;
  const { targets, record } = align(context, named, evidence, () => true);
  const match = (record === 'named' ? targets : named).find(({ holds }) => holds !== isAbsent);
  // A clause may name several things, and each must be as it says.
  const wrong = named.find(
    (flag) =>
      flag.holds === isAbsent &&
      !isAbsent &&
      Array.isArray(flag.node.parent?.value) &&
      !named.some((other) => other.holds && other.subject.join() === flag.subject.join()),
  );
  if (match && !wrong) return supported('flag', match);
  const expected = wrong ?? targets[0];
  // "Insurance doesn't cover this" says more than whether there is any.
  const rest = without(without(text, lexicon.words('states', 'asides')), lexicon.words('states', 'present'));
  const foreign = termsOf(without(rest, lexicon.words('grammar', 'negation')), lexicon).filter(
    (term) => !expected?.field.terms.includes(term),
  );
  return expected && foreign.length <= (evidence.isSmall ? 5 : 1)
    ? refute('flag', expected, record, framingOf(answer, sentence, span), answer)
    : undefined;
}
