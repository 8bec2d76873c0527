import type { ToolSource } from '../gateway/mcp-server.js';
import type { SharedPage } from './agent.js';

export type Tools = Pick<ToolSource, 'settledTools' | 'call'>;

/** The site's tools, followed by those that drive its page. Where both have a name, ours gets `stopline_` in front. */
export function withPageTools(site: Tools | undefined, page: Pick<SharedPage, 'tools' | 'call'>): Tools {
  let taken: string[] = [];
  const offeredAs = (name: string): string => (taken.includes(name) ? `stopline_${name}` : name);
  return {
    async settledTools() {
      const own = (await site?.settledTools()) ?? [];
      taken = own.map(({ name }) => name);
      return [...own, ...page.tools.map((tool) => ({ ...tool, name: offeredAs(tool.name) }))];
    },
    call(name, input) {
      const ours = page.tools.find((tool) => offeredAs(tool.name) === name);
      return ours || !site ? page.call(ours?.name ?? name, input) : site.call(name, input);
    },
  };
}
