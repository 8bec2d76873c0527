import path from 'node:path';
import { distinct } from '../../base/group.js';
import { DEFAULT_SUITES, type Manifest } from '../../store/layout.js';
import { manifestFinder, type RunSet } from '../../store/run-set.js';
import { scopeOf, type SuiteScope } from '../../store/scope.js';
import { withKind } from '../../suite/schema/step.js';
import { mapSteps } from '../../suite/steps.js';

/** A suite of a release, with the run that last loaded it. */
export interface ReleaseSuite extends SuiteScope {
  manifest: Manifest;
}

/** Every suite that a run of the release loaded, on any revision, as it was when last loaded. */
export function suitesOfRelease({ runs, records }: RunSet, release: string): ReleaseSuite[] {
  const counted = new Set(records.filter((record) => record.release === release).map(manifestFinder(runs)));
  const suites = new Map<string, ReleaseSuite>();
  for (const manifest of distinct(runs.map((run) => run.manifest)).filter((each) => counted.has(each))) {
    // A run of a whole folder shows which of its files are gone.
    const targets = manifest.scope && manifest.request?.targets;
    const folders = (targets?.length === 0 ? [DEFAULT_SUITES] : (targets ?? [])).map((target) =>
      path.resolve(target),
    );
    for (const name of suites.keys()) if (folders.includes(path.resolve(name, '..'))) suites.delete(name);
    for (const scope of manifest.scope ?? storedScopes(manifest))
      suites.set(scope.name, { ...scope, manifest });
  }
  return [...suites.values()];
}

/** A stored suite is redacted, so its scenarios' versions can't be worked out from it. */
function storedScopes({ suites }: Manifest): SuiteScope[] {
  return suites.map((suite) => {
    const scope = scopeOf(mapSteps(suite, withKind), false);
    return { ...scope, scenarios: scope.scenarios.map((scenario) => ({ ...scenario, version: undefined })) };
  });
}
