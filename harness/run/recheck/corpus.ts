import path from 'node:path';
import { entriesIn, ENTRY_FILES, readFailure } from '../../suite/formats/corpus-entry.js';
import { loadForChecking } from '../../suite/load/index.js';
import { parseTrace } from '../../trace/format.js';
import type { Source } from './source.js';

/** The entries of the failure corpus in a folder, each with its own suite. */
export function corpusSources(folder: string): Source[] {
  return entriesIn(folder).map((entry) => {
    const [suite] = loadForChecking(entry);
    const file = path.join(entry, ENTRY_FILES.trace);
    const { header, events } = parseTrace(file);
    const scenario = suite?.scenarios[0]?.id ?? header.scenario;
    return {
      suite,
      file,
      failure: readFailure(entry),
      imported: { trace: { header: { ...header, scenario }, events }, scenario },
    };
  });
}
