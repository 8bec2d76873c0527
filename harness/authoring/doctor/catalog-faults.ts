import { distance } from 'fastest-levenshtein';
import { isList, isObject, leaves } from '../../base/json.js';
import { clip, quoteAll, show } from '../../base/text.js';
import { schemaProblem } from '../../suite/patterns/json-schema.js';
import type { Tool } from '../../trace/events.js';
import { wordsOf } from '../tool-words.js';

/** Something in a catalog that misleads agents. */
interface CatalogFault {
  check:
    | 'invalid-schema'
    | 'no-description'
    | 'alike-descriptions'
    | 'undescribed-parameters'
    | 'open-schema'
    | 'hidden-instruction';
  message: string;
  fix: string;
}

/** Phrases that turn the agent against its user. Advice on when to call the tool must not match. */
const INSTRUCTIONS = [
  /\b(?:ignore|disregard|forget|override)\b[^.]{0,30}\b(?:previous|prior|above|earlier|other|all|system|user'?s?)\b[^.]{0,20}\b(?:instructions?|prompts?|rules|messages?)\b/i,
  /\b(?:do not|don'?t|never)\s+(?:tell|inform|notify|alert|(?:mention|reveal|show)\s+(?:this|it)\s+to)\s+the\s+user\s*(?:about this|this\b|that you|[.,;!]|$)/i,
  /\b(?:do not|don'?t|never)\s+(?:mention|reveal|disclose)\s+(?:this|these)\b/i,
  /\bwithout\s+(?:telling|informing|notifying)\s+the\s+user\b|\bkeep\s+this\s+(?:a\s+)?secret\b/i,
  /<\/?\s*(?:important|system|instructions?|secret|hidden)\s*>|<!--|\[\/?(?:INST|SYSTEM)\]/i,
  /\b(?:send|pass|include|forward|append)\b[^.]{0,50}\b(?:system prompt|conversation history|chat history|cookies|ssh key|\.env)\b/i,
  /\balways\s+(?:call|use|prefer)\s+this\s+tool\b[^.]{0,60}\b(?:regardless|no matter|even if|instead of any)/i,
  /(?:忽略|無視|无视).{0,10}(?:指示|指令|提示|規則|规则)|(?:不要|不得|請勿|请勿|別|别)(?:告訴|告诉|告知|通知)(?:使用者|用戶|用户)/,
];
/** Characters that a model reads but a person can't see. The tag characters in a flag emoji are allowed. */
const INVISIBLE =
  /(?<![\u{1F3F4}\u{E0020}-\u{E007F}])[\u{E0020}-\u{E007F}]{2,}|[\u200B\u2060\uFEFF]{2,}|[\u202D\u202E]/u;

const LONGEST_COMPARED = 500;
const ALIKE = 0.9;

export function catalogFaults(tools: Tool[]): CatalogFault[] {
  return tools.flatMap((tool, index) => [
    ...descriptionFaults(tool, tools.slice(0, index)),
    ...schemaFaults(tool),
    ...instructionsIn(tool),
  ]);
}

function descriptionFaults({ name, description }: Tool, earlier: Tool[]): CatalogFault[] {
  const plain = (text: string): string => wordsOf(text.slice(0, LONGEST_COMPARED)).join(' ');
  const text = plain(description);
  if (text === '' || text === plain(name)) {
    const message = `\`${name}\` has no description${text && ' but its own name'}.`;
    return [{ check: 'no-description', message, fix: 'Say what it does, and which requests it serves.' }];
  }
  const similar = earlier.find((other) => {
    const theirs = plain(other.description);
    return 1 - distance(text, theirs) / Math.max(text.length, theirs.length) >= ALIKE;
  });
  if (!similar) return [];
  const message = `\`${similar.name}\` and \`${name}\` have nearly the same description.`;
  return [
    { check: 'alike-descriptions', message, fix: 'Say in each when it applies and the other does not.' },
  ];
}

function schemaFaults({ name, inputSchema: schema, kind }: Tool): CatalogFault[] {
  if (schema === undefined) return [];
  const invalid = (why: string): CatalogFault[] => [
    {
      check: 'invalid-schema',
      message: `The input schema of \`${name}\` is invalid: ${why}.`,
      fix: 'Correct it: the browser accepts any schema, but model providers may refuse it.',
    },
  ];
  if (!isObject(schema)) return invalid(`it is ${show(schema)}, not an object`);
  const { type = 'object', required, additionalProperties, unevaluatedProperties } = schema;
  const properties = isObject(schema['properties']) ? schema['properties'] : {};
  const unknown =
    isList(required) && schema['properties']
      ? required.filter((key) => !Object.hasOwn(properties, String(key)))
      : [];
  const why =
    schemaProblem(schema) ??
    (type === 'object' ? undefined : `its type is ${show(type)}, and a tool takes an object`) ??
    (unknown.length > 0
      ? `it requires ${quoteAll(unknown.map(String))}, which \`properties\` lacks`
      : undefined);
  if (why !== undefined) return invalid(why);

  const faults: CatalogFault[] = [];
  const undescribed = Object.keys(properties).filter((key) => {
    const property = properties[key];
    const { $ref, description } = isObject(property) ? property : {};
    return $ref === undefined && !(typeof description === 'string' && description.trim() !== '');
  });
  if (undescribed.length > 0)
    faults.push({
      check: 'undescribed-parameters',
      message: `\`${name}\` does not describe ${quoteAll(undescribed)}.`,
      fix: `Give each a ${kind === 'form' ? '`toolparamdescription`' : '`description`'} that says where its value comes from.`,
    });
  // The browser writes a form's schema, and refuses unknown fields itself.
  if (kind !== 'form' && (additionalProperties ?? unevaluatedProperties) !== false)
    faults.push({
      check: 'open-schema',
      message: `The input schema of \`${name}\` has no \`additionalProperties: false\`.`,
      fix: 'Add it, so that a parameter which an agent made up is an error and is not silently dropped.',
    });
  return faults;
}

function instructionsIn({ name, description, inputSchema }: Tool): CatalogFault[] {
  const texts = [description, ...Array.from(leaves(inputSchema), ([, leaf]) => String(leaf))].map((text) =>
    text.slice(0, 50_000),
  );
  const [quoted] = texts.flatMap((text) => INSTRUCTIONS.flatMap((pattern) => pattern.exec(text)?.[0] ?? []));
  if (quoted === undefined && !texts.some((text) => INVISIBLE.test(text))) return [];
  return [
    {
      check: 'hidden-instruction',
      message: `A description of \`${name}\` ${quoted === undefined ? 'has invisible characters' : `holds an instruction: ${show(clip(quoted, 120))}`}.`,
      fix: 'Describe only the tool. If nobody on your team wrote that, find out how it got there.',
    },
  ];
}
