import { takeFirst } from '../base/group.js';
import { ownValue } from '../base/json.js';
import { matches } from '../suite/patterns/value-pattern.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import type { Tool } from '../trace/events.js';
import type { ToolHost } from './gateway.js';

/** The tools of a suite with no site, which answer with canned results. */
export function staticTools(declared: Rules['tools'], mocks: Scenario['mocks'] = []): ToolHost {
  const unused = [...mocks];
  const tools = Object.entries(declared).map(([name, { description = '', inputSchema, readOnly }]): Tool => ({
    name,
    description,
    inputSchema,
    hints: readOnly ? { readOnly } : {},
  }));
  return {
    tools: () => tools,
    waitFor: () => Promise.resolve(),
    waitForAny: () => Promise.resolve(),
    onChange: () => () => {},
    prepare(name, input) {
      const tool = ownValue(declared, name);
      const mock = takeFirst(unused, (each) => each.tool === name);
      const canned = tool?.results?.find(({ args }) => matches(args, input)) ?? tool;
      const { result: output = {} } = (mock?.result === undefined ? canned : mock) ?? {};
      return Promise.resolve(
        tool && {
          invoke: () => Promise.resolve({ status: 'completed', output }),
          settle: () => Promise.resolve([]),
        },
      );
    },
  };
}
