import { HOSTILE } from './records.js';

/** The files of a project with hostile text wherever a suite, a tool or an agent can put text. */
export function hostileProject(answer = `${HOSTILE} There are 80 seats left.`) {
  return {
    '=a|<b>.yaml': JSON.stringify({
      tools: {
        [HOSTILE]: { description: HOSTILE + answer, result: { [HOSTILE]: HOSTILE, seatsLeft: 8 } },
        [`${HOSTILE}2`]: { description: HOSTILE, result: 1 },
      },
      agents: { [HOSTILE_ARGUMENT]: { module: 'agent.mjs' } },
      prompts: { [HOSTILE]: HOSTILE },
      scenarios: [
        {
          id: HOSTILE,
          tags: [HOSTILE],
          category: HOSTILE,
          user: HOSTILE,
          expect: { calls: [{ tool: HOSTILE, args: { [HOSTILE]: HOSTILE } }] },
        },
        { id: `${HOSTILE} skipped`, skip: HOSTILE, user: HOSTILE },
      ],
    }),
    'agent.mjs': `const text = ${JSON.stringify(HOSTILE)};
      export default async ({ call }) => {
        await call(text, { [text]: text + process.env.SUFFIX });
        return ${JSON.stringify(answer)};
      };`,
  };
}

/** An argument can't hold a null byte or half a surrogate pair. */
export const HOSTILE_ARGUMENT = HOSTILE.replace(/[\0\uD800]/g, '');

export const hostileRun = (release: string) => [
  'run',
  './=a|<b>.yaml',
  '--agent',
  HOSTILE_ARGUMENT,
  '--release',
  release,
  '--revision',
  release,
];
