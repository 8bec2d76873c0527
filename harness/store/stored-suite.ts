import { propertyOf, isList, isObject, mapValues } from '../base/json.js';
import { fromWorkingFolder } from '../base/paths.js';
import { hasReference, rebasePath, withoutReferences } from '../suite/environment.js';
import type { AgentSpec } from '../suite/schema/agent.js';
import { withoutKind } from '../suite/schema/step.js';
import type { PlainSuite, Suite } from '../suite/schema/suite.js';
import { mapSteps } from '../suite/steps.js';
import { REDACTED, Secrets } from '../trace/secrets.js';

/** A run may be copied anywhere, so its copy of a suite has no secrets and no absolute paths. */
export function toStoredSuite(suite: Suite): PlainSuite {
  // Every filled-in value is redacted: only the page knows which fields take passwords, and no check needs them.
  const { scenarios } = mapSteps(suite, (step) =>
    withoutKind(step.kind === 'fill' ? { ...step, fill: { ...step.fill, value: REDACTED } } : step),
  );

  const redactHeaders = (headers: Record<string, string> = {}): Record<string, string> =>
    mapValues(headers, (value) => (value.includes('{attempt}') ? value : REDACTED));
  const site = suite.site && {
    ...suite.site,
    headers: redactHeaders(suite.site.headers),
    cwd: suite.site.cwd && rebasePath(suite.site.cwd, fromWorkingFolder),
    storageState: suite.site.storageState && fromWorkingFolder(suite.site.storageState),
  };
  const agents = mapValues(suite.agents, (spec): AgentSpec => {
    if ('module' in spec) return { ...spec, module: rebasePath(spec.module, fromWorkingFolder) };
    if ('promptfoo' in spec)
      return { ...spec, id: spec.promptfoo, config: {}, env: {}, folder: fromWorkingFolder(spec.folder) };
    if ('http' in spec) return { ...spec, headers: redactHeaders(spec.headers) };
    return 'model' in spec ? spec : { ...spec, cwd: spec.cwd && rebasePath(spec.cwd, fromWorkingFolder) };
  });
  const stored = { ...suite, site, agents, scenarios, checks: suite.checks?.map(({ name }) => ({ name })) };
  return withReferences(Secrets.foundIn(suite).redact(stored), suite) as PlainSuite;
}

/** Restores a redacted text if its only secrets are references to environment variables. */
function withReferences(stored: unknown, written: unknown): unknown {
  if (isList(stored))
    return stored.map((item, index) => withReferences(item, isList(written) ? written[index] : undefined));
  if (isObject(stored))
    return mapValues(stored, (item, key) => withReferences(item, propertyOf(written, key)));
  if (typeof written !== 'string' || !hasReference(written) || written.includes(':-')) return stored;
  const rest = withoutReferences(written, '');
  return /^(?:[A-Z][a-z]+ )?$/.test(rest) || stored === withoutReferences(written, REDACTED)
    ? written
    : stored;
}
