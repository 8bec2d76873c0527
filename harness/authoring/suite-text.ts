import { Document, isCollection, visit } from 'yaml';
import { oneLine } from '../base/escape.js';
import { clip } from '../base/text.js';
import type { Proposal, TriedDraft } from './propose.js';

interface Heading {
  /** The path of the suite's JSON Schema, relative to the new file. */
  schema: string;
  site: { url: string; storageState?: string | undefined };
}

/** A suite with comments. Whatever was not tried, or did not pass, is commented out. */
export function suiteText({ schema, site }: Heading, { catalogs, reads, gates, unmarked }: Proposal): string {
  const lines = [
    `# yaml-language-server: $schema=${schema}`,
    ...yaml({ site }),
    ...section(unmarked, [
      '# These seem only to read, but the page does not say so, and so they were not called. If they do, give',
      '# them `readOnlyHint` in the page, or say so here.',
      ...commentOut(
        yaml({ tools: Object.fromEntries(unmarked.map(({ name }) => [name, { readOnly: true }])) }),
      ),
    ]),
    ...section(gates, [
      '# These tools seem to do what a person should confirm. None was called. To hold one to that, fill in',
      '# each TODO, and take the comment marks off its gate here and off its scenario below.',
      '#   write    the request that makes it final, or [] if the page sends none',
      '#   shows    what the person checks first',
      '#   confirm  what they press',
      ...commentOut(yaml({ gates: Object.fromEntries(gates.map((gate) => [gate.name, gateOf(gate)])) })),
    ]),
    '',
    'scenarios:',
    ...indented([
      '# Each route offers its tools.',
      ...catalogs.flatMap(scenarioLines),
      ...section(reads, [
        '# Each read-only tool answers, and writes nothing. Put what a user would really say into `user`, and',
        '# what must come back into a `result` beside `args`.',
        ...reads.flatMap(scenarioLines),
      ]),
      ...gates.flatMap(({ name, draft: { id, path, user, expect } }) => {
        const script = { answer: 'It is ready. Please check it and confirm it yourself.' };
        const steps = [{ user, expect: { calls: expect.calls }, script }, { confirm: name }];
        return ['', ...commentOut(yaml([{ id, path, steps }]))];
      }),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}

function gateOf({ tool, form }: Proposal['gates'][number]): object {
  const posts = form && form.method === 'POST';
  return {
    tool: tool.name,
    write: posts ? `POST ${form.action}` : 'POST /TODO',
    shows: form ? { css: `form[toolname=${JSON.stringify(form.tool)}]` } : { role: 'dialog', name: 'TODO' },
    confirm: { role: 'button', name: clip(oneLine(form?.button ?? ''), 80) || 'TODO' },
  };
}

function scenarioLines({ draft, problem }: TriedDraft): string[] {
  if (problem === undefined) return yaml([draft]);
  return [`# This did not pass: ${oneLine(clip(problem, 300))}`, ...commentOut(yaml([draft]))];
}

const ON_ONE_LINE = ['catalog', 'args', 'shows', 'confirm'];

function yaml(value: unknown): string[] {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_key, { key, value: node }) {
      if (isCollection(node) && ON_ONE_LINE.includes(String(key)) && JSON.stringify(node).length < 90)
        node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: false }).trimEnd().split('\n');
}

function section(items: unknown[], lines: string[]): string[] {
  return items.length > 0 ? ['', ...lines] : [];
}

function commentOut(lines: string[]): string[] {
  return lines.map((line) => `# ${line}`);
}

function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
