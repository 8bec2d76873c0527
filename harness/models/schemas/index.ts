import { distinctBy } from '../../base/group.js';
import { isObject, type JsonObject } from '../../base/json.js';
import type { OfferedTool } from '../model.js';
import { NameMap, TOOL_NAMES } from '../name-map.js';
import type { Dialect } from './dialects.js';
import { FewKeywords } from './few-keywords.js';
import { describedAs, inWords, mapSchemas, type SchemaChange } from './keywords.js';
import { renameParameters } from './parameter-names.js';
import { asPlainObject } from './top-level.js';

/** A tool as a provider takes it, and what had to change for that. */
interface AdaptedTool {
  name: string;
  description: string;
  inputSchema: JsonObject;
  changes: SchemaChange[];
}

/** The names under which a provider knows a conversation's tools and their parameters. */
export class ProviderNames {
  readonly tools = new NameMap();
  readonly parameters = new NameMap();
}

/** Rewrites tools for a provider. What its schemas can't say is told in the descriptions, so the model misses nothing. */
export function adaptTools(tools: OfferedTool[], dialect: Dialect, names: ProviderNames): AdaptedTool[] {
  names.tools.register(
    tools.map(({ name }) => name),
    TOOL_NAMES,
  );
  // Two frames of a page may offer the same name, which providers refuse.
  return distinctBy(tools, ({ name }) => name).map((tool) => adaptTool(tool, dialect, names));
}

function adaptTool(tool: OfferedTool, dialect: Dialect, names: ProviderNames): AdaptedTool {
  const changes: SchemaChange[] = [];
  const name = names.tools.forProvider(tool.name);
  if (name !== tool.name) changes.push({ effect: 'refuses', what: 'its name' });
  const given = isObject(tool.inputSchema) ? tool.inputSchema : {};
  const { parameterNames, hasFewKeywords } = dialect;
  const root = parameterNames ? renameParameters(given, parameterNames, names.parameters, changes) : given;
  const { schema, removed } = asPlainObject(root);
  for (const key of Object.keys(removed))
    changes.push({ effect: dialect.isLenient ? 'drops' : 'refuses', what: `\`${key}\` at the top` });
  if (!hasFewKeywords) {
    const description = describedAs(tool.description, inWords(removed));
    return { name, description, inputSchema: mapSchemas(schema, withItems), changes };
  }
  // These providers don't show the description of the schema itself.
  const { description, ...inputSchema } = new FewKeywords(root, dialect, changes).rewrite(schema, '', true);
  const words = describedAs(tool.description, describedAs(description), inWords(removed));
  return { name, description: words, inputSchema, changes };
}

/** OpenAI refuses a list whose schema says nothing of its items. */
function withItems(schema: JsonObject): JsonObject {
  return schema['type'] === 'array' ? { items: {}, ...schema } : schema;
}
