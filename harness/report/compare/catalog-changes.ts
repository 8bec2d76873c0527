import { distinct, distinctBy, shortest } from '../../base/group.js';
import { differences, isList } from '../../base/json.js';
import type { AttemptRecord } from '../../record/record.js';
import type { Tool } from '../../trace/events.js';
import type { CatalogChange } from './comparison.js';

/** Both sides must cover the same scenarios, or a tool on a page that only one visited would seem added or removed. */
export function catalogChanges(
  before: AttemptRecord[],
  after: AttemptRecord[],
  definitions: Map<string, Tool>,
): CatalogChange[] {
  const [oldTools, newTools] = [offeredIn(before, definitions), offeredIn(after, definitions)];
  const only = (some: Tool[], others: Tool[]): Tool[] => some.filter((tool) => !others.includes(tool));
  const named = (tools: Tool[], name: string): Tool[] => tools.filter((tool) => tool.name === name);
  const namesOnlyIn = (some: Tool[], others: Tool[]): string[] =>
    distinct(some.map(({ name }) => name)).filter((name) => named(others, name).length === 0);
  const added = new Set(namesOnlyIn(newTools, oldTools));

  const gone = namesOnlyIn(oldTools, newTools).flatMap((name): CatalogChange[] => {
    const [old] = named(oldTools, name);
    const renamed = newTools.find((tool) => added.has(tool.name) && old && looksRenamed(old, tool));
    if (!old || !renamed) return [{ tool: name, change: 'removed' }];
    added.delete(renamed.name);
    return [
      { tool: name, change: 'renamed', to: renamed.name },
      ...editsOf({ ...old, name: renamed.name }, renamed),
    ];
  });
  // A tool may have a definition for each route or language. Each is compared with the nearest on the other side.

  const [dropped, fresh] = [only(oldTools, newTools), only(newTools, oldTools)];
  const counterparts = (name: string, changed: Tool[], all: Tool[]): Tool[] =>
    named(named(changed, name).length > 0 ? changed : all, name);
  const edits = [
    ...dropped.map((old) => counterparts(old.name, fresh, newTools).map((tool) => editsOf(old, tool))),
    ...fresh.map((tool) => counterparts(tool.name, dropped, oldTools).map((old) => editsOf(old, tool))),
  ].flatMap((candidates) => shortest(candidates) ?? []);
  return [
    ...gone,
    ...Array.from(added, (tool) => ({ tool, change: 'added' }) as const),
    ...distinctBy(edits, editKey).toSorted((a, b) => a.tool.localeCompare(b.tool)),
  ];
}

/** An added or removed key counts once, even if its value differs between definitions. */
function editKey(edit: CatalogChange): unknown {
  const addedOrRemoved = edit.change === 'changed' && (edit.from === undefined || edit.to === undefined);
  return addedOrRemoved ? [edit.tool, edit.path, edit.to === undefined] : edit;
}

function offeredIn(records: AttemptRecord[], definitions: Map<string, Tool>): Tool[] {
  const versions = distinct(records.flatMap(({ tools }) => tools.offered.map(({ version }) => version)));
  return versions.flatMap((version) => definitions.get(version) ?? []);
}

function looksRenamed(old: Tool, tool: Tool): boolean {
  return old.description !== '' && old.description === tool.description;
}

function editsOf(old: Tool, tool: Tool): CatalogChange[] {
  const isPlainList = (a: unknown, b: unknown): boolean =>
    isList(a) && isList(b) && [...a, ...b].every((item) => typeof item !== 'object');
  return differences(old, tool, '', isPlainList).map((edit) => ({
    tool: tool.name,
    change: 'changed',
    ...edit,
  }));
}
