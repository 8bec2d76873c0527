import type { Field } from '../facts/facts.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { read } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Feature } from './features.js';
import { bearsOut } from './fields.js';
import type { Standing } from './fields.js';
import { currentFields } from './scope.js';
import type { Verdict } from './scope.js';

/** The verdict on a bare "yes" or "no", where the question names one flag or one state. */
export function replyVerdict(
  features: readonly Feature[],
  standings: readonly (Standing & { field: Field })[],
  scene: Scene,
): Verdict[] {
  const { reading } = scene;
  const { lexicon } = reading;
  const [sentence] = reading.sentences;
  const yes = lexicon.words('states', 'replyYes').opening(reading.text);
  const reply = yes ?? lexicon.words('states', 'replyNo').opening(reading.text);
  if (!sentence || reply === undefined) return [];
  const question = questionOf(scene);
  const [asked, ...more] = read(question, lexicon).sentences.filter(({ isQuestion }) => isQuestion);
  if (!asked || more.length > 0 || lexicon.words('states', 'notYesOrNo').test(asked.text)) return [];
  if (lexicon.words('grammar', 'negation').test(asked.text.replace(/(.)[不没]\1/, '$1'))) return [];
  if (lexicon.words('states', 'absent').test(asked.text.replace(/(.)[不没]\1/, '$1'))) return [];
  // "Yes, for a fee" and "no, unless…" are more than the flag says.
  if (lexicon.words('states', 'qualified').test(sentence.text)) return [];

  const terms = termsOf(asked.text, lexicon);
  const isAsked = (topic: readonly string[]): boolean => topic.every((term) => terms.includes(term));
  const states = lexicon.states.filter(({ said }) => said.test(asked.text.replace(/[吗么呢]?\?$/, '')));
  const answers = [
    ...features.filter(({ topic }) => isAsked(topic)).flatMap(({ values }) => [...values]),
    ...standings.flatMap((standing) =>
      states.flatMap((state): [Field, boolean][] => {
        const holds = bearsOut(standing, state, lexicon);
        const isMeant = isAsked(standing.topic) && typeof standing.field.source.value !== 'number';
        return holds !== undefined && isMeant ? [[standing.field, holds]] : [];
      }),
    ),
  ];
  const fields = currentFields([...new Set(answers.map(([field]) => field))], [], scene);
  if (fields.length === 0) return [];
  const isRight = answers.some(([, holds]) => holds === (yes !== undefined));
  const claim = { start: sentence.start, end: sentence.start + reply.length, sentence };
  return isRight ? [] : [{ claim, fields, isRight, isAsserted: true }];
}
