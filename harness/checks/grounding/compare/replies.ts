import { parseText } from '../../../language/read/passages.js';
import type { Answer } from '../answer/answer.js';
import { contradicted, supported, type Assessed } from '../assessments.js';
import { KEYS } from '../evidence/keys.js';
import { statusesOf, type Status } from '../evidence/statuses.js';

/** Checks an opening "Yes" or "No" against the one flag or state that the user asked about. */
export function checkReply({
  evidence,
  question,
  asked,
  parsed: { sentences, text, lexicon },
}: Answer): Assessed[] {
  const [first] = sentences;
  if (!first || first.line.previous || !evidence.isSmall) return [];
  const [yes, no] = (['replyYes', 'replyNo'] as const).map((list) =>
    lexicon.words('states', list).opening(first.text),
  );
  const word = no ?? yes;
  if (word === undefined || lexicon.words('states', 'qualified').test(text)) return [];
  const last = parseText(question, lexicon).sentences.at(-1);
  if (
    !last?.isQuestion ||
    lexicon.words('states', 'notYesOrNo').test(last.text) ||
    lexicon.words('grammar', 'negation').test(last.text)
  )
    return [];

  const statuses = statusesOf(evidence, lexicon);
  const answers = statuses.flatMap((status): [Status, boolean][] => {
    const isNamed = status.subject.length > 0 && status.subject.every((term) => asked.includes(term));
    const isAskedState =
      status.states.some(({ said }) => said.test(last.text)) && (isNamed || status.subject.length === 0);
    // "May I?" is answered by a result's only flag, if that is a permission.
    const isPermission =
      statuses.length === 1 &&
      KEYS.permission.test(status.field.words) &&
      lexicon.words('states', 'mayI').test(last.text);
    return (status.isFlag && (isNamed || isPermission)) || isAskedState ? [[status, status.holds]] : [];
  });
  const [[status, holds] = [], another] = answers;
  if (!status || another) return [];
  const span = { start: first.start, end: first.start + word.length };
  return [[span, holds === (no === undefined) ? supported('reply', status) : contradicted('reply', status)]];
}
