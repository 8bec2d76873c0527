import * as z from 'zod';
import { canonical } from '../../base/json.js';
import { modelOrSettings as judge, type ModelSpec } from './agent.js';
import { judgeKindOf, membersOf, type Assertion } from './assertion.js';
import { oneOrMany } from './fields.js';

export type JudgeModel = ModelSpec;

export const judges = z
  .strictObject({
    panel: oneOrMany(judge).optional(),
    embedding: judge.optional(),
    secondOpinion: z.boolean().optional(),
  })
  .superRefine(({ panel, embedding, secondOpinion }, context) => {
    const problem = (message: string, ...path: string[]): void =>
      context.addIssue({ code: 'custom', path, message });
    if (panel?.length === 0) problem("`panel` can't be empty.", 'panel');
    else if (panel && new Set(panel.map(canonical)).size < panel.length)
      problem('`panel` has the same judge twice, which would only double its vote.', 'panel');
    else if (!panel && secondOpinion) problem('`secondOpinion` needs a `panel`.', 'secondOpinion');
    else if (!panel && !embedding) problem('`judges` needs a `panel` or an `embedding` model.');
  });

export type Judges = z.output<typeof judges>;

const EXAMPLES = {
  panel: 'a model to judge it. Add `judges: { panel: [PROVIDER:MODEL] }`',
  embedding: 'an embedding model. Add `judges: { embedding: PROVIDER:MODEL }`',
};

/** An error message if the suite lacks the model that an assertion needs. */
export function judgeProblem(assertion: Assertion, given: Judges | undefined): string | undefined {
  const problems = membersOf(assertion).flatMap((member) => {
    const kind = judgeKindOf(member);
    return kind && !given?.[kind] ? `\`${member.type}\` needs ${EXAMPLES[kind]} to the suite.` : [];
  });
  return problems[0];
}
