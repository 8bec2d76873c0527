import { distinct } from '../../base/group.js';
import { listFirst } from '../../base/text.js';
import { DIALECTS } from '../../models/schemas/dialects.js';
import { adaptTools, ProviderNames } from '../../models/schemas/index.js';
import type { Tool } from '../../trace/events.js';
import { advise, fine, type Diagnosis } from './diagnosis.js';

const FIX =
  "Stopline rewrites these for each provider, and tells the model what a schema can't. Other agents may not.";
const EFFECTS = { refuses: 'would refuse', drops: 'would weaken the schema, by dropping' } as const;

/** What each provider would refuse or weaken in a catalog, if it were sent as it stands. */
export function providerDiagnoses(tools: Tool[]): Diagnosis[] {
  const found = Object.values(DIALECTS).flatMap((dialect) =>
    adaptTools(tools, dialect, new ProviderNames()).flatMap(({ changes }, index) =>
      Object.entries(EFFECTS).flatMap(([kind, words]) => {
        const parts = distinct(changes.flatMap(({ effect, what }) => (effect === kind ? what : [])));
        const message = `${dialect.label}, in \`${tools[index]?.name}\`, ${words} ${listFirst(6, parts)}.`;
        return parts.length > 0 ? advise('note', 'Providers', message, FIX) : [];
      }),
    ),
  );
  return found.length > 0 || tools.length === 0
    ? found
    : [fine('Providers', 'Each takes these names and schemas as they are')];
}
