import { oneLine } from '../base/escape.js';
import { commentOut, indented, linesUnlessDoubted, yamlLines } from './gates/gate-text.js';
import type { Proposal, TriedScenario } from './propose.js';
import type { Heading } from './suite-file.js';

/** A suite with comments. Whatever is in doubt, or did not pass, is commented out. */
export function suiteText(
  { schemaLine, site }: Heading,
  { catalogs, calls, gates, reads, unmarked }: Proposal,
): string {
  const gateLines = gates.flatMap(({ name, gate, doubts }) =>
    indented(linesUnlessDoubted({ [name]: gate }, doubts)),
  );
  const lines = [
    schemaLine,
    ...yamlLines({ site }),
    ...indented(
      reads.length > 0
        ? [
            '# These are sent as writes are, but their names say that they only read. Check that they do.',
            ...yamlLines({ reads }),
          ]
        : [],
    ),
    ...section(unmarked, [
      '# These seem only to read, but the page does not say so. If they do, give them `readOnlyHint` in the page,',
      '# or say so here.',
      ...commentOut(
        yamlLines({ tools: Object.fromEntries(unmarked.map(({ name }) => [name, { readOnly: true }])) }),
      ),
    ]),
    ...section(gates, [
      '# Only a person may cause the `write` of a gate: they check what it `shows`, and press `confirm`. To use a gate',
      '# that is commented out, settle the doubt above it, and take the marks off it and off its scenario.',
      `${gates.some(({ doubts }) => doubts.length === 0) ? '' : '# '}gates:`,
      ...gateLines,
    ]),
    '',
    'scenarios:',
    ...indented([
      '# Each route offers its tools.',
      ...catalogs.flatMap(scenarioLines),
      ...section(calls, [
        '# Each read-only tool answers, and writes nothing. Put what a user would really say into `user`, and',
        '# what must come back into a `result` beside `args`.',
        ...calls.flatMap(scenarioLines),
      ]),
      ...gates.flatMap(({ scenario, doubts }) => {
        const written = yamlLines([scenario]);
        return ['', ...(doubts.length === 0 ? written : commentOut(written))];
      }),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}

function scenarioLines({ scenario, problem, note }: TriedScenario): string[] {
  if (problem !== undefined) return linesUnlessDoubted([scenario], [`This did not pass: ${problem}`]);
  return [...commentOut(note === undefined ? [] : [oneLine(note)]), ...yamlLines([scenario])];
}

function section(items: unknown[], lines: string[]): string[] {
  return items.length > 0 ? ['', ...lines] : [];
}
