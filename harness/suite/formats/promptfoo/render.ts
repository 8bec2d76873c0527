import { createRequire } from 'node:module';
import type { Environment } from 'nunjucks';
import type { JsonObject } from '../../../base/json.js';

/** A tag that never closes on its line. promptfoo takes such a text as it stands. */
const OPEN_TAG = /\{%[^%]*$|\{\{[^}]*$|\{#[^#]*$/m;
let engine: Environment | undefined;

/** Fills a Nunjucks template as promptfoo does. Templates can run code, so only a config's own text is one. */
export function render(template: string, scope: JsonObject): string {
  if (!/\{[{%#]/.test(template)) return template;
  if (!engine) {
    const nunjucks = createRequire(import.meta.url)('nunjucks') as typeof import('nunjucks');
    engine = new nunjucks.Environment([], { autoescape: false }).addFilter('load', (text: string): unknown =>
      JSON.parse(text),
    );
  }
  return engine.renderString(template, scope);
}

/** As `render`, for a prompt or a variable. */
export function renderUnlessOpen(template: string, scope: JsonObject): string {
  return OPEN_TAG.test(template) && !/\{%\s*raw\s*%\}/.test(template) ? template : render(template, scope);
}
