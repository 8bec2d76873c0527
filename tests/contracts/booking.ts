import { evaluate } from '../../harness/checks/evaluate.js';
import { NO_RULES } from '../../harness/suite/empty.js';
import { contract as contractSchema } from '../../harness/suite/schema/contract.js';
import { ConversationBuilder } from '../../harness/trace/importers/common/conversation.js';

export const STAGES = [
  { name: 'search', tool: 'search_rooms' },
  {
    name: 'quote',
    tool: 'get_quote',
    uses: { roomId: 'search.result.rooms.*.id' },
    pins: ['roomId', 'nights'],
  },
  { name: 'policy', tool: 'check_policy', passes: { allowed: true }, claim: 'policy (check )?passed' },
  { name: 'hold', tool: 'hold_room' },
];
export const ROOMS = {
  rooms: [
    { id: 'r1', name: 'Garden Suite' },
    { id: 'r2', name: 'Harbour Loft' },
  ],
};
const STAY = { roomId: 'r1', nights: 2 };
export const DOWN = { error: 'The service is down.' };

export const search = (output = ROOMS) => ['search_rooms', { city: 'Oslo' }, output];
export const quote = (more = {}, output = { total: 240 }) => ['get_quote', { ...STAY, ...more }, output];
export const policy = (more = {}, output = { allowed: true }) => [
  'check_policy',
  { ...STAY, ...more },
  output,
];
export const hold = (more = {}) => ['hold_room', { ...STAY, ...more }, { held: true }];

/** A transcript of turns, each `[user, calls, answer]`. */
export function traceOf(turns, tools?) {
  const builder = new ConversationBuilder();
  for (const [user, calls, answer = 'That is all for now.'] of turns) {
    builder.user(user, () => tools && builder.tools(tools));
    for (const [tool, input, output] of calls) {
      builder.call(tool, input, tool);
      builder.result(tool, { status: 'completed', output });
    }
    builder.assistant(answer, true);
  }
  return builder.finish({ source: 'transcript', scenario: 'test', agent: 'test' });
}

export function judged(turns, { stages = STAGES, turn = {}, tools, ...contract } = {}) {
  const steps = turns.map(([user], index) => ({ kind: 'user', user, ...(index > 0 ? turn : {}) }));
  const rules = { ...NO_RULES, contracts: { it: contractSchema.parse({ stages, ...contract }) } };
  return evaluate(
    traceOf(turns, tools),
    { id: 'test', tags: [], vars: {}, setup: [], steps, contract: 'it' },
    rules,
  );
}

/** The contract's findings, without their prefix. */
export const violations = (...given) =>
  judged(...given).findings.flatMap(({ check }) => (check.startsWith('contract.') ? check.slice(9) : []));

export const withStage = (name, more) => ({
  stages: STAGES.map((stage) => (stage.name === name ? { ...stage, ...more } : stage)),
});
