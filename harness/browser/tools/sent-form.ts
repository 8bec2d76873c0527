import { within } from '../../base/waiting.js';
import { CLICK_LOG_KEY } from '../in-page/click-log.js';
import { pageGlobal } from '../in-page/sources.js';
import { SETTLE_LIMITS } from '../page/settle.js';
import type { BrowserSession } from '../session.js';
import type { CatalogEntry, Invocation } from './catalog.js';

/**
 * The browser answers a form's call only when the form's reply replaces a document of its page. A new tab, a download, a 204,
 * a dialog form and a router's own navigation get no answer. This ends such a call with null, as `executeTool` does.
 */
export async function endIfFormWasSent(
  session: BrowserSession,
  { tool, frameId }: CatalogEntry,
  invocation: Invocation,
  since: number,
): Promise<void> {
  const { targets, settler, state } = session;
  const isOver = (): boolean => invocation.outcome !== undefined;
  const lastSubmit = async (): Promise<{ isBlocked?: boolean } | undefined> => {
    const realm = isOver() || state.awaitsDocument ? undefined : targets.documentIn(frameId);
    const expression = `${pageGlobal(CLICK_LOG_KEY)}?.sentForms.get(${JSON.stringify(tool.name)})`;
    const sent = realm && (await targets.evaluate<{ at: number; isBlocked?: boolean }>(realm, expression));
    return sent && sent.at >= since ? sent : undefined;
  };
  if (tool.kind !== 'form' || !(await lastSubmit())) return;
  // A frame's reply may still answer the call. This wait must end before the call would count as hung.
  const limitMs = session.options.timeouts.tool / 2;
  let hasWaited = false;
  await within(
    limitMs,
    settler.settle(since, SETTLE_LIMITS.gate, () => hasWaited || isOver()),
  );
  hasWaited = true;
  const sent = await lastSubmit();
  if (sent?.isBlocked)
    invocation.end({ status: 'error', error: "The page's Content-Security-Policy blocked the form." });
  else if (sent) invocation.end({ status: 'completed', output: null });
}
