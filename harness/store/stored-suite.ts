import path from 'node:path';
import { mapValues } from '../base/json.js';
import type { Suite } from '../suite/schema.js';
import type { Step } from '../suite/step-schema.js';
import { REDACTED, Secrets } from '../trace/secrets.js';

/** A suite as a run keeps it. The run may be copied anywhere, so it holds no secret and no folder of this machine. */
export function storable(suite: Suite): Suite {
  // Only the page knows which fields take passwords, and no check needs what was typed.
  const untyped = (step: Step): Step =>
    'fill' in step ? { ...step, fill: { ...step.fill, value: REDACTED } } : step;
  const scenarios = suite.scenarios.map((each) => ({
    ...each,
    setup: each.setup.map(untyped),
    steps: each.steps.map(untyped),
  }));
  const site = suite.site && {
    ...suite.site,
    headers: mapValues(suite.site.headers ?? {}, (value) => (value.includes('{attempt}') ? value : REDACTED)),
    cwd: suite.site.cwd && (path.relative(process.cwd(), suite.site.cwd) || '.'),
  };
  const secrets = new Secrets();
  secrets.learn(suite);
  return secrets.redact({ ...suite, site, scenarios });
}
