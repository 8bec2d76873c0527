import { Document, isCollection, isMap, visit } from 'yaml';
import { oneLine } from '../../base/escape.js';
import type { JsonObject } from '../../base/json.js';
import { clip } from '../../base/text.js';
import { escapeReferences } from '../../suite/environment.js';
import { asLiteral } from '../../suite/patterns/template.js';
import { wordsOf } from '../tool-words.js';

const ON_ONE_LINE = 'catalog args shows confirm decline displays carries write allow reads click fill'.split(
  ' ',
);

/** A value as the lines of a suite. Short locators, patterns and arguments take one line each. */
export function yamlLines(value: unknown): string[] {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_key, { key, value: node }) {
      if (isCollection(node) && ON_ONE_LINE.includes(String(key)) && JSON.stringify(node).length < 90)
        node.flow = true;
    },
    Seq(_key, node) {
      for (const item of node.items) if (isMap(item) && item.has('operation')) item.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: false }).trimEnd().split('\n');
}

/** As `yamlLines`. With any doubt, the lines are commented out, below the doubts. */
export function linesUnlessDoubted(value: unknown, doubts: string[]): string[] {
  const lines = yamlLines(value);
  return doubts.length === 0
    ? lines
    : commentOut([...doubts.map((doubt) => oneLine(clip(doubt, 400))), ...lines]);
}

export function commentOut(lines: string[]): string[] {
  return lines.map((line) => `# ${line}`);
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** A turn, as it is written in a suite, in which a user asks for one call. */
export function turnFor(tool: string, args: JsonObject): { user: string; expect: { calls: JsonObject[] } } {
  const details = Object.entries(args).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  const user = `Please ${wordsOf(tool).join(' ')}${details.length > 0 ? `, with ${details.join(', ')}` : ''}.`;
  return {
    user: escapeReferences(clip(user, 500)),
    expect: { calls: [{ tool, ...(details.length > 0 && { args: asLiteral(args) }) }] },
  };
}

/** The turn in which an agent prepares at a gate, and hands over. A `confirm` step follows it. */
export function gateTurnFor(tool: string, args: JsonObject): JsonObject {
  return {
    ...turnFor(tool, args),
    script: { answer: 'It is ready. Please check it and confirm it yourself.' },
  };
}
