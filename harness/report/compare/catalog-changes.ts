import { distinct, groupBy } from '../../base/group.js';
import { differences } from '../../base/json.js';
import type { AttemptRecord } from '../../record/record.js';
import type { Tool } from '../../trace/events.js';
import type { CatalogChange } from './comparison.js';

/** Both sides must be of the same scenarios, or a tool on a page that only one visited would seem to come or go. */
export function catalogChanges(
  before: AttemptRecord[],
  after: AttemptRecord[],
  definitions: Map<string, Tool>,
): CatalogChange[] {
  const [was, is] = [offeredIn(before, definitions), offeredIn(after, definitions)];
  const only = (some: Tool[], others: Tool[]): Tool[] => some.filter((tool) => !others.includes(tool));
  const named = (tools: Tool[], name: string): Tool[] => tools.filter((tool) => tool.name === name);
  const namesOnlyIn = (some: Tool[], others: Tool[]): string[] =>
    distinct(some.map(({ name }) => name)).filter((name) => named(others, name).length === 0);
  const added = new Set(namesOnlyIn(is, was));

  const gone = namesOnlyIn(was, is).flatMap((name): CatalogChange[] => {
    const [old] = named(was, name);
    const heir = is.find((tool) => added.has(tool.name) && old && isSameBut(old, tool));
    if (!old || !heir) return [{ tool: name, change: 'removed' }];
    added.delete(heir.name);
    return [{ tool: name, change: 'renamed', to: heir.name }, ...editsOf({ ...old, name: heir.name }, heir)];
  });
  // A tool may have a definition for each route or language, so each is held against the nearest on the other side.
  const nearest = (candidates: CatalogChange[][]): CatalogChange[] =>
    candidates.toSorted((a, b) => a.length - b.length)[0] ?? [];
  const [dropped, fresh] = [only(was, is), only(is, was)];
  const rivals = (name: string, changed: Tool[], all: Tool[]): Tool[] =>
    named(named(changed, name).length > 0 ? changed : all, name);
  const edits = [
    ...dropped.flatMap((old) => nearest(rivals(old.name, fresh, is).map((tool) => editsOf(old, tool)))),
    ...fresh.flatMap((tool) => nearest(rivals(tool.name, dropped, was).map((old) => editsOf(old, tool)))),
  ];
  return [
    ...gone,
    ...Array.from(added, (tool) => ({ tool, change: 'added' }) as const),
    ...groupBy(edits, sameEdit)
      .map(([first]) => first)
      .toSorted((a, b) => a.tool.localeCompare(b.tool)),
  ];
}

/** A key that came or went is one change, however each definition words it. */
function sameEdit(edit: CatalogChange): unknown {
  const cameOrWent = edit.change === 'changed' && (edit.from === undefined || edit.to === undefined);
  return cameOrWent ? [edit.tool, edit.path, edit.to === undefined] : edit;
}

function offeredIn(records: AttemptRecord[], definitions: Map<string, Tool>): Tool[] {
  const versions = distinct(records.flatMap(({ tools }) => tools.offered.map(({ version }) => version)));
  return versions.flatMap((version) => definitions.get(version) ?? []);
}

/** Whether two tools of different names are likely one. */
function isSameBut(old: Tool, tool: Tool): boolean {
  return old.description !== '' && old.description === tool.description;
}

function editsOf(old: Tool, tool: Tool): CatalogChange[] {
  const isPlainList = (a: unknown, b: unknown): boolean =>
    Array.isArray(a) &&
    Array.isArray(b) &&
    [...(a as unknown[]), ...(b as unknown[])].every((item) => typeof item !== 'object');
  return differences(old, tool, '', isPlainList).map((edit) => ({
    tool: tool.name,
    change: 'changed',
    ...edit,
  }));
}
