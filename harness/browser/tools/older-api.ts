import type { Realm, Targets } from '../page/targets.js';

const member = (owner: string): string =>
  String.raw`${owner}\s*(?:\??\.\s*|\[\s*['"])modelContext|['"]modelContext['"]\s*in\s+(?:window\.)?${owner}`;
const OLDER = `${member('navigator')}|\\.provideContext\\s*\\(`;
const CURRENT = member('document');

/**
 * The URL of a script that uses only `navigator.modelContext`. Such a script often tests for it and does nothing, so
 * its source is searched. A getter on `navigator` would change the result of that test.
 */
export async function scriptForOlderApi(
  targets: Targets,
  realm: Realm | undefined,
): Promise<string | undefined> {
  if (!realm) return undefined;
  const { cdp } = realm;
  return targets.ask(realm, async () => {
    const scripts: { scriptId: string; url: string }[] = [];
    cdp.on('Debugger.scriptParsed', (script) => {
      if (script.url.startsWith('http')) scripts.push(script);
    });
    await cdp.send('Debugger.enable');
    try {
      await cdp.send('Debugger.setSkipAllPauses', { skip: true });
      const has = async (scriptId: string, query: string): Promise<boolean> =>
        (await cdp.send('Debugger.searchInContent', { scriptId, query, isRegex: true, caseSensitive: true }))
          .result.length > 0;
      for (const { scriptId, url } of scripts)
        if ((await has(scriptId, OLDER)) && !(await has(scriptId, CURRENT))) return url;
      return undefined;
    } finally {
      await cdp.send('Debugger.disable');
    }
  });
}
